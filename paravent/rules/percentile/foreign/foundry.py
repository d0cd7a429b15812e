"""Actors of Foundry VTT's seventh-edition D100 system, in its old layouts and its new ones."""

import re
from typing import Any

from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.formula import parse
from paravent.rules.core.words.text import Text, first_few
from paravent.rules.percentile.foreign.draft import Draft, abridged
from paravent.rules.percentile.foreign.foundry_fields import Node, average
from paravent.rules.percentile.foreign.foundry_items import CHARACTERISTICS, Actor, read_items
from paravent.rules.percentile.foreign.money import AMOUNT, amount
from paravent.rules.percentile.model.characteristics import INITIALS, Roll

_PEOPLE = ("character", "npc", "creature")
_PLACED = ("characteristics", "attribs", "infos", "special", "conditions", "status", "monetary", "credit")
_TEXTS = ("description", "biography", "personalDescription", "backstory", "notes")
_BOOKKEEPING = ("flags", "development", "config", "items", "indefiniteInsanityLevel", "pannel", "attacksPerRound")
_STATES: dict[str, dict[str, bool | str]] = {
    "criticalWounds": {"major_wound": True},
    "unconscious": {"unconscious": True},
    "dying": {"dying": True},
    "dead": {"dead": True},
    "tempoInsane": {"madness": "temporary"},
    "indefInsane": {"madness": "indefinite"},
}
_CASH = re.compile(rf"[$€£]? ?({AMOUNT}) ?[$€£]?")
_MOST_NAMED = 8


def read_actors(document: Any) -> list[Draft]:
    """One actor, a list, or an adventure that has some. Nothing if this is not Foundry's."""
    listed = [Node(each) for each in (document if isinstance(document, list) else [document])]
    listed = [actor for each in listed for actor in (list(each["actors"]) or [each])]
    if not any(map(_is_document, listed)):
        return []
    drafts = [_read(each) for each in listed if _is_ours(each)]
    others = [each for each in listed if not _is_ours(each) and each["type"].words != "Actor"]  # That is a folder.
    if not drafts:
        raise Refused(_why_not([each for each in listed if _is_document(each)]))
    if others:
        names = first_few([each["name"].words[:60] or "?" for each in others], _MOST_NAMED)
        drafts[0].warnings.append(Text("Left out of this file, as no D100 characters: {names}", names=names))
    return drafts


def _is_document(node: Node) -> bool:
    return bool(node["type"].words and node.data.fields) or {"_id", "name"} <= node.fields.keys()


def _is_ours(node: Node) -> bool:
    scores = node.data["characteristics"].fields.keys()
    fits = {"siz", "pow", "edu"} <= scores or (bool(scores) and scores <= CHARACTERISTICS.keys())
    return fits and (node["type"].words or "npc") in _PEOPLE


def _why_not(documents: list[Node]) -> Text:
    if not (actors := [each for each in documents if "items" in each.fields or each["type"].words in _PEOPLE]):
        return Text("it comes from Foundry, but holds no actor: only items, tables or the like")
    game = actors[0]["_stats"]["systemId"].words or actors[0]["flags"]["exportSource"]["system"].words
    if game.lower() == "coc7" or actors[0].data["attribs"]["build"].fields:
        return Text("this Foundry actor is no character or creature, or has no characteristics")
    other = Text("this Foundry actor is of another game ({game}); only those of the seventh-edition D100 are read")
    return other.using(game=game[:40] or Text("not named##game"))


def _read(document: Node) -> Draft:
    actor, data = Actor(document["type"].words), document.data
    draft, infos = actor.draft, data["infos"]
    draft.fields |= {"name": document["name"].words, "party": actor.kind == "character"}
    draft.fields["concept"] = infos["occupation"].words or infos["type"].words
    if player := infos["playername"].words:
        draft.fields["player"] = player
    if document["img"].words.startswith("data:"):  # Otherwise it is a path on Foundry's server.
        draft.fields["portrait"] = document["img"].words
    draft.values["age"] = infos["age"].score
    placed = ("occupation", "playername", "age" if infos["age"].score is not None else "")
    (draft.unplaced if actor.kind == "character" else actor.left).extend(_rest(infos, *placed))
    _characteristics(data["characteristics"], actor)
    _reserves(data["attribs"], actor)
    _body(data["attribs"], actor)
    _special(data["special"], actor)
    _states(data["conditions"] if data["conditions"].fields else data["status"], actor)
    _money(data["monetary"] if data["monetary"].fields else data["credit"], actor)
    _texts(data, actor)
    read_items(document["items"], actor)
    actor.left += _rest(data, *_PLACED, *_TEXTS, *_BOOKKEEPING)
    for effect in (each for each in document["effects"] if not each["disabled"].is_on):
        changes = (f"{each['key'].words} {each['value'].words}" for each in effect["changes"])
        actor.left += filter(None, [", ".join([effect["name"].words or effect["label"].words, *changes])])
    if actor.left:
        quotes = [Text("“{words}”##quoted", words=abridged(words)) for words in actor.left]
        draft.warnings.append(Text("Kept in the GM’s notes: {quotes}", quotes=list(quotes)))
    if noted := "\n\n".join(filter(None, [*actor.secrets, "\n".join(actor.left)])):
        draft.fields["gm_notes"] = noted
    return draft


def _rest(node: Node, *placed: str) -> list[str]:
    return list(Node({key: raw for key, raw in node.fields.items() if key not in placed}).lines(""))


def _characteristics(scores: Node, actor: Actor) -> None:
    draft, rolled = actor.draft, []
    is_blank = not any(scores[short].value.score or scores[short]["formula"].words for short in CHARACTERISTICS)
    for short, name in () if is_blank else CHARACTERISTICS.items():
        typed, formula = scores[short].value, scores[short]["formula"].words
        formula = formula or (typed.words if typed.number is None else "")
        if not typed.score and (mean := average(formula, {})) is not None:
            draft.values[name], actor.is_rolled = mean, True
            if (roll := Roll.parse(formula)) and roll.dice.dice:
                draft.dice[name], draft.averaged[name] = roll.text, []
            elif "d" in formula.lower():
                rolled.append(Text("{label} {value}", label=INITIALS[name], value=formula))
        elif typed.score or (typed.score == 0 and not formula):
            draft.values[name] = typed.score
        elif formula.strip("-–— "):
            actor.left.append(f"{short.upper()}: {formula}")
        elif formula or actor.kind == "creature":
            draft.values[name] = None
    if rolled:
        draft.warnings.append(Text("Given as dice, so taken at their average: {names}", names=list(rolled)))


def _reserves(attribs: Node, actor: Actor) -> None:
    draft, sheet = actor.draft, actor.draft.sheet()
    for key in ("hp", "mp", "san", "lck"):
        actor.left += attribs[key].value.lines(key.upper()) if attribs[key].value.number is None else ()
    for key, name, lost, usual in (
        ("hp", "hit_points", "damage", sheet.max_hit_points),
        ("mp", "magic_points", "magic_spent", sheet.max_magic),
    ):
        left, most, is_computed = attribs[key].value.score, attribs[key]["max"].score, attribs[key]["auto"].is_on
        is_heroic = key == "hp" and most == (sheet.values["constitution"] + sheet.values["size"]) // 5
        if not most or (is_computed and not is_heroic):  # A computed maximum may be stored out of date.
            most = usual if is_computed or actor.kind == "character" else left or usual
        left = None if left == 0 and actor.is_rolled else left
        draft.stated[name] = most = max(most, left or 0)
        draft.fields[lost] = 0 if left is None else most - left
    if (luck := attribs["lck"].value.score) is not None:
        draft.values["luck"] = luck
    sanity = attribs["san"].value.score
    if actor.kind == "creature" and not sanity:
        draft.fields["has_sanity"] = False
    elif sanity is not None:
        start = sheet.values["power"] if actor.kind == "character" else 0
        draft.stated["sanity"] = start = max(start, sanity)
        draft.fields |= {"sanity_lost": start - sanity, "lost_today": attribs["san"]["dailyLoss"].score or 0}


def _body(attribs: Node, actor: Actor) -> None:
    draft = actor.draft
    for key, name in (("mov", "move"), ("build", "build"), ("db", "damage_bonus")):
        typed = attribs[key].value
        if typed.words in ("", "auto"):
            continue
        dice = parse("0" if typed.words.lower() in ("none", "-") else typed.words)
        if (figure := {"mov": typed.score, "build": typed.number, "db": dice and dice.signed}[key]) is None:
            actor.left += typed.lines(key.upper())
        elif not attribs[key]["auto"].is_on:
            draft.stated[name] = figure
        elif actor.kind != "character" and figure != draft.sheet().computed(name):
            actor.left.append(f"{key.upper()}: {typed.words}")  # Foundry ignores it too, but it may be meant.
    armour = attribs["armor"].value
    if armour.score or ((dice := parse(armour.words.lstrip("-"))) and dice.dice):
        draft.fields["armour"] = [{"points": armour.score or armour.words}]
    elif stated := re.fullmatch(r"([0-9]{1,3})[- ]?(?:points?|pts?)\b[ ,:]*(.*)", armour.words, re.IGNORECASE):
        draft.fields["armour"] = [{"points": int(stated[1]), "name": stated[2]}]
    else:
        actor.left += armour.lines("armor")
    actor.left += attribs["armor"]["notes"].lines("armor") if attribs["armor"]["notes"].words else ()
    actor.left += attribs["mov"]["type"].lines("MOV") if attribs["mov"]["type"].words != "walk" else ()
    actor.left += _rest(attribs, "hp", "mp", "san", "lck", "mov", "build", "db", "armor")


def _special(special: Node, actor: Actor) -> None:
    passed, failed = (special["sanLoss"][key].words for key in ("checkPassed", "checkFailled"))
    loss = [parse(each or "0") for each in (passed, failed)]
    if None in loss:
        actor.left.append(f"SAN: {passed}/{failed}")
    elif (words := "/".join(each.text for each in loss if each)) != "0/0":
        actor.draft.fields["sanity_loss"] = words
    if blows := special["attacksPerRound"].score:
        actor.draft.stated["attacks_per_round"] = blows
    for speed in (*special["attribs"]["move"], *special["movement"]):
        actor.left += speed["value"].lines(f"MOV {speed['type'].words}".strip())
    actor.left += _rest(special, "sanLoss", "attribs", "movement", "macros", "attacksPerRound" if blows else "")


def _states(states: Node, actor: Actor) -> None:
    for key in (key for key in (*_STATES, *sorted(states.fields.keys() - _STATES.keys())) if states[key].value.is_on):
        actor.draft.fields |= _STATES.get(key, {})
        actor.left += [key] * (key not in _STATES)


def _money(purse: Node, actor: Actor) -> None:
    if cash := _CASH.fullmatch(purse["cash"].words):
        actor.draft.fields["money"] = amount(cash[1])
    keys = ("cash",) * (not cash) + ("spent", "spendingLevel", "assets", "assetsDetails")
    (actor.draft.unplaced if actor.kind == "character" else actor.left).extend(
        line for key in keys for line in purse[key].lines(key)
    )


def _texts(data: Node, actor: Actor) -> None:
    """An investigator's are its background. All that is said of anybody else is the GM's."""
    actor.confide("\n".join(filter(None, data["description"]["keeper"].prose)))
    story = data["biography"]
    looks = (story["personalDescription"], data["personalDescription"], data["description"], data["backstory"])
    sections = [("", each.value) for each in (*looks, Node(story.raw if isinstance(story.raw, str) else None))]
    sections += [(each["title"].words, each["value"]) for each in story if each.raw is not looks[0].raw]
    for title, text in ((title, actor.told(node, title)) for title, node in sections):
        if actor.kind != "character":
            actor.confide(text, title)
        elif text:
            background, key = actor.draft.fields.setdefault("background", {}), title.rstrip(": ") or "description"
            key = next((each for each in background if each.casefold() == key.casefold()), key)
            background[key] = f"{background.get(key, '')}\n{text}".strip()
    if notes := actor.told(data["notes"]):
        (actor.draft.unplaced if actor.kind == "character" else actor.secrets).append(notes)
