"""How hard the properties try. `PARAVENT_PROOFS=20` multiplies their examples by 20."""

import os

from hypothesis import HealthCheck, Phase, settings

EFFORT = int(os.environ.get("PARAVENT_PROOFS", "1"))


def tries(examples, *, shrink=True):
    """The same examples at every run. A seed has no simpler form, so an evening is not shrunk."""
    return settings(
        max_examples=examples * EFFORT,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.explicit, Phase.generate, *[Phase.shrink] * shrink],
        report_multiple_bugs=EFFORT > 1,
    )


def differences(one, other, path=""):
    """Where two large values part, since pytest would cut them short before that."""
    if one == other:
        return []
    if isinstance(one, dict) and isinstance(other, dict):
        pairs = [(key, one.get(key), other.get(key)) for key in one.keys() | other.keys()]
    elif isinstance(one, tuple | list) and type(one) is type(other) and len(one) == len(other):
        pairs = zip(getattr(one, "_fields", range(len(one))), one, other, strict=True)
    else:
        return [f"{path}: {one!r:.300} against {other!r:.300}"]
    return [line for key, *both in pairs for line in differences(*both, f"{path}/{key}")]


def assert_same(one, other, *about):
    assert not (found := differences(one, other)), "\n".join([*found[:5], *map(str, about)])
