"""One line of the table."""

FRAME_MS = 16


def report(measure: str, value: float, against: float, unit: str, target: float) -> None:
    verdict = "met" if value / against <= target else "**missed**"
    print(f"| {measure} | {value:.1f} {unit} | {against:.1f} {unit} | {value / against:.2f} | {target} | {verdict} |")
