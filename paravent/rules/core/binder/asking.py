"""A test written in a page, as in `[[test: Stealth hard]]`, becomes the party's roll for all."""

import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple

from paravent.rules.core.party.members import MOST_FIGURE, Party, present
from paravent.rules.core.play.commands import Command, command
from paravent.rules.core.play.forms import SECRET, Action, Choice, Field, Form, choices
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.plugins import CATALOGUES
from paravent.rules.core.systems.registry import find_system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH, Label, Language, Text, fold

_FILLERS = frozenset(("difficulty", "difficulte", "threshold", "seuil", "target", "vs", "against", "contre"))
_ALIKE = ({" hard ", " difficile ", " difficult "}, {" normal ", " regular ", " average ", " moyen "})
"""Each system has its own word for these difficulties, and a page may use any."""
_LONGEST = 200


class _Team(NamedTuple):
    rules: Party
    members: list[Id]
    fields: Sequence[Field]


class RollForAll(Form):
    """A field named `system/key` goes into that system's part of `tests`."""

    def filled(self, values: Mapping[str, Any] | None = None) -> Command:
        args, tests = super().filled(values).args, dict[str, dict[str, Any]]()
        for name in [name for name in args if "/" in name]:
            system, _, key = name.partition("/")
            tests.setdefault(system, {})[key] = args.pop(name)
        return self.command.using(**args, tests=tests)


def _teams(state: State) -> list[_Team]:
    members: dict[str, list[Id]] = {}
    for each in present(state):
        if find_system(each.system) and state.sound(each.id):
            members.setdefault(each.system, []).append(each.id)
    parts = [(part(rules, Party), ids) for name, ids in members.items() if (rules := find_system(name))]
    return [_Team(rules, ids, rules.trial_fields(state, ids)) for rules, ids in parts]


def _key(words: str) -> str:
    """Between spaces, so that only whole words match."""
    return " ".join(["", *re.findall(r"(?<!\w)[+-]\d+|[^\W_]+", fold(words).replace("−", "-")), ""])


def _spellings(choice: Choice, languages: Sequence[Language]) -> Iterator[str]:
    """“Hard (6)” is also “Hard”, and “Firearms (Handgun)” “Handgun”."""
    for said in (language.say(choice.label) for language in languages):
        outer, _, inner = said.partition("(")
        yield _key(said)
        yield (short := _key(inner if any(map(str.isalpha, inner)) else outer))
        yield from (each for alike in _ALIKE if short in alike for each in alike)
    if isinstance(choice.value, str):
        yield _key(choice.value)


def _taken(field: Field, key: str, languages: Sequence[Language]) -> tuple[Choice | None, str]:
    """The choice with the longest name among those words, and the words that are left."""
    spelt = ((name, each) for each in field.choices for name in _spellings(each, languages))
    found = [(name, each) for name, each in spelt if name in key and any(map(str.isalpha, name))]
    if not found:
        return None, key
    name, choice = max(found, key=lambda each: len(each[0]))
    return choice, key.replace(name, " ", 1)


def _figure(team: _Team, word: str) -> Field | None:
    """A signed number is a circumstance, and a bare one the figure to reach."""
    if not re.fullmatch(r"[+-]?\d{1,3}", word):
        return None
    number = int(word)
    for field in team.fields[1:]:
        is_offered = any(each.value == number for each in field.choices)
        if word[0] in "+-" and is_offered and field.name != team.rules.figure:
            return field._replace(value=number)
        if word[0] not in "+-" and field.name == team.rules.figure and number <= MOST_FIGURE:
            return field._replace(value=number, choices=(*field.choices, *[Choice(number, word)] * (not is_offered)))
    return None


def _set_up(team: _Team, words: str, languages: Sequence[Language]) -> list[Field] | None:
    """None when that system has no such test."""
    if not team.fields:
        return None
    named = team.fields[0]._replace(choices=(*team.fields[0].choices, *choices(team.rules.short_names)))
    test, left = _taken(named, _key(words), languages)
    if test is None:
        return None
    fields = {each.name: each for each in (team.fields[0]._replace(value=test.value), *team.fields[1:])}
    for field in team.fields[1:]:
        choice, left = _taken(field, left, languages)
        fields[field.name] = field._replace(value=choice.value) if choice else field
    for word in (each for each in left.split() if each not in _FILLERS):
        if (figure := _figure(team, word)) is None:
            offered: list[Any] = [each.label for field in team.fields[1:2] for each in field.choices][:8]
            problem = Text("“{word}” means nothing in a test of {test}.", word=word, test=test.label)
            raise Refused(Text("{problem} Try: {words}", problem=problem, words=offered) if offered else problem)
        fields[figure.name] = figure
    return list(fields.values())


def _unknown(teams: Sequence[_Team], words: str, languages: Sequence[Language]) -> Text:
    problem = Text("The party has no test named “{name}”", name=words)
    names = {_key(language.say(each)).strip(): each for each in _names(teams) for language in languages}
    key = re.sub(r"[+-]?\d\w*", "", _key(words)).strip()
    for tried in (key, *key.split()):
        begun = [name for name in names if len(tried) > 2 and name.startswith(tried)]
        if nearest := begun or get_close_matches(tried, names, n=1):
            return Text("{problem} (did you mean “{word}”?)", problem=problem, word=names[nearest[0]])
    return Text("{problem}. Try: {words}", problem=problem, words=[*_names(teams)[:8], "…"])


def _names(teams: Sequence[_Team]) -> list[Label]:
    ordeals: list[Label] = [each.label for team in teams for each in team.rules.ordeals]
    return [*dict.fromkeys([*ordeals, *(each.label for team in teams for f in team.fields[:1] for each in f.choices)])]


def _ordeal(state: State, teams: Sequence[_Team], words: str, languages: Sequence[Language]) -> Form | None:
    digits = re.search(r"(?:\b[dD])?\d[^()]*", words)
    name, figure = (words[: digits.start()], digits[0]) if digits else (words, "")
    for team in teams:
        for each in team.rules.ordeals:
            if _key(name) in map(_key, (*each.aliases, *(language.say(each.label) for language in languages))):
                return each.form(state, team.members, figure.strip())
    return None


def _languages(given: Sequence[Language]) -> list[Language]:
    return [*given, ENGLISH, *(Language(code, catalogue) for code, catalogue in CATALOGUES.items())]


def _form(state: State, words: str, given: Sequence[Language]) -> Form:
    if not (teams := _teams(state)):
        raise Refused(Text("There is nobody to roll for."))
    words, languages = words.strip()[:_LONGEST], _languages(given)
    if form := _ordeal(state, teams, words, languages):
        return form
    asked, refusals = list[tuple[_Team, list[Field]]](), list[Refused]()
    for team in teams:
        try:
            asked += [(team, found)] if (found := _set_up(team, words, languages)) else []
        except Refused as refusal:
            refusals.append(refusal)
    if not asked:
        raise refusals[0] if refusals else Refused(_unknown(teams, words, languages))
    ids, names = [id for team, _ in asked for id in team.members], state.summaries()
    left_out: list[Any] = [names[id].name for team in teams for id in team.members if id not in ids]
    note = Text("Their rules have no such test: {names}", names=left_out) if left_out else ""
    return _roll_form(state, asked)._replace(note=note)


def _roll_form(state: State, asked: Sequence[tuple[_Team, list[Field]]]) -> Form:
    fields = []
    for team, (first, *others) in asked:
        system = team.rules.system
        first = first._replace(label=system.name if asked[1:] else first.label, half=False)
        others = [each._replace(half=len(others) % 2 == 0) for each in others]
        fields += [each._replace(name=f"{system.id}/{each.name}") for each in (first, *others)]
    ids, names = [id for team, _ in asked for id in team.members], state.summaries()
    fields += [Field("characters", Text("Who"), "many", ids, choices((id, names[id].name) for id in ids)), SECRET]
    return RollForAll(Text("Roll for all"), command("party.roll"), tuple(fields), Text("Roll"))


def roll_form_as_played(state: State, played: Command) -> Form:
    """The party view has no form, so a correction takes this one."""

    def holding(field: Field, value: Any) -> Field:
        is_offered = not field.choices or field.kind == "many" or any(each.value == value for each in field.choices)
        return field._replace(value=value, choices=(*field.choices, *[Choice(value, str(value))] * (not is_offered)))

    form = _roll_form(state, [(team, list(team.fields)) for team in _teams(state) if team.fields])
    tests = played.args.get("tests") or {}
    given = {f"{system}/{key}": value for system, test in tests.items() for key, value in test.items()}
    given |= {name: value for name, value in played.args.items() if value is not None}
    return form._replace(fields=tuple(holding(each, given.get(each.name, each.value)) for each in form.fields))


def test_action(state: State, words: str, languages: Sequence[Language] = ()) -> Action:
    """Opens the roll, filled in, or says `why_not`. Names are known in English and in every language loaded."""
    label = Text("Roll for all: {what}", what=words)
    try:
        _form(state, words, languages)
    except Refused as refusal:
        return Action(label, why_not=refusal.reason)
    return Action(label, form=_form, args=(words, languages))


def completions(state: State, language: Language = ENGLISH) -> list[str]:
    """What may follow `[[test: `."""
    teams = _teams(state)
    usual: dict[Label, str] = {each.label: f" {each.usual}" for team in teams for each in team.rules.ordeals}
    return sorted({language.say(each) + usual.get(each, "") for each in _names(teams)}, key=fold)
