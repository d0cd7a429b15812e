"""One line of the table."""

FRAME_MS = 16


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(measure: str, value: float, against: float, unit: str, target: float) -> None:
    verdict = "met" if value / against <= target else "**missed**"
    figures = f"{_figure(value)} {unit} | {_figure(against)} {unit} | {_figure(value / against)}"
    print(f"| {measure} | {figures} | {target} | {verdict} |", flush=True)
