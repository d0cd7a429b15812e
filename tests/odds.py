"""The test kit's checks of odds and forecasts, under a short name."""

from paravent.testing.odds import (  # noqa: F401
    any_order,
    assert_agrees_with_play,
    assert_even,
    assert_exact,
    assert_forecast_is_ordinary_play,
    foreseen,
    playing,
)
