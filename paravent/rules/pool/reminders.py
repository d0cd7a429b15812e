"""The rules that a player needs, for the foot of the printed sheet."""

from paravent.rules.core.text import Text

REMINDERS = (
    (
        Text("Tests"),
        Text(
            "Roll two attributes’ worth of D6: each 5 or 6 is a hit. You need 1 (easy), 2 (normal), 4 (hard) or "
            "6 (extreme). Unskilled: −4 dice. If over half the dice show 1, there is a complication."
        ),
    ),
    (
        Text("Rerolls and luck"),
        Text(
            "Each ↺ lets you reroll any dice once. A luck point adds your full Luck in dice before a roll, buys a "
            "reroll after it, or cancels a critical failure."
        ),
    ),
    (
        Text("Action points"),
        Text(
            "Gain your initiative each round; the highest score acts. Move 1, simple action 2, complex 4, extended 6, "
            "reaction 1. Keep a point to defend. What is left carries over."
        ),
    ),
    (
        Text("Wounds"),
        Text(
            "Net hits + weapon − resistance − armour: 1 ticks one box, 2–3 two, 4–5 four, 6 or more all. Lose as many "
            "action points. A physical wound also hits the mind, one degree lower."
        ),
    ),
)
