"""Taking a hit: stress, consequences, and being taken out."""

from collections.abc import Iterator
from functools import partial
from typing import Self

from msgspec import structs

from tableside.kit import Ask, Effect, Id, Offer, Play, Sight, Step
from tableside.kit.maps import attach

from .arena import Arena
from .aspect import Aspect, Consequence
from .concession import Concession, ask_terms
from .conflict import Conflict, FateStep
from .consequences import free_slots
from .extreme import (
    EXTREME_ABSORBS,
    Extreme,
    ask_extreme,
    has_extreme_slot,
    take_extreme,
)
from .hit_form import ask_way, way_words
from .reference import REFERENCE
from .rules import FateRules, borrowed, edition_of, ruleset_of
from .sheet import Sheet, Side, opposite
from .skills import Kind
from .stress import Track, TrackRule, Way, ways_to_take


def strike(play: Play, conflict: Conflict, attacker: str, target: str, size: int) -> Step | None:
    """Lands a hit, and waits for the target only if they have a choice."""
    sheet = play.get(Sheet, target)
    if sheet.minions:
        _hit_minions(play, sheet, size)
        return None
    if not takes_out(play, conflict, sheet, size):
        return _hit_on(play, conflict, attacker, sheet, size)
    _take_out(play, sheet, ", with no box or consequence left for the hit")
    return None


def takes_out(sight: Sight, conflict: Conflict, sheet: Sheet, size: int) -> bool:
    """Says whether a hit would take a character out, and leave them no choice about it."""
    if group := sheet.minions:
        return group.stress + size >= group.count * group.quality
    hit = _hit_on(sight, conflict, "", sheet, size)
    return not (hit.ways(sight) or hit.extreme_ways(sight))


def _hit_on(sight: Sight, conflict: Conflict, attacker: str, sheet: Sheet, size: int) -> "Hit":
    track = sheet.track(conflict.harms.casefold(), conflict.kind, ruleset_of(sight))
    return Hit(conflict=conflict.id, attacker=attacker, who=sheet.id, size=size, track=track.key)


def _hit_minions(play: Play, sheet: Sheet, size: int) -> None:
    before = sheet.minions
    assert before
    stress = min(before.stress + size, before.count * before.quality)
    after = structs.replace(before, stress=stress)
    play.change(sheet, minions=after)
    if not after.standing:
        _take_out(play, sheet)
    elif fallen := before.standing - after.standing:
        play.announce(f"{sheet.name}: {fallen} down, {after.standing} left.")


def _take_out(play: Play, sheet: Sheet, why: str = "") -> None:
    play.change(sheet, state="taken-out")
    play.whisper(
        sheet.audience,
        f"Taken out: {sheet.name}{why}.",
        moment="Taken out",
        style="result",
        mood="good" if sheet.side == "opposition" else "bad",
        about=sheet.id,
    )


class Hit(FateStep, frozen=True, kw_only=True, tag="fate.hit/1"):
    """A hit that has landed. It is taken even if either party leaves or the conflict ends."""

    attacker: Id
    who: Id
    size: int
    track: Track

    def without(self, gone: str) -> Self | None:
        if gone == self.who:
            return None
        return structs.replace(self, **{"attacker" if gone == self.attacker else "conflict": ""})

    def _kind(self, sight: Sight) -> Kind | None:
        conflict = sight.public().find(Conflict, self.conflict)
        return conflict.kind if conflict else None

    def _track(self, sight: Sight) -> TrackRule:
        """Returns the track that is hit. The table's tracks may have changed since."""
        return sight.get(Sheet, self.who).track(self.track, self._kind(sight), ruleset_of(sight))

    def ways(self, sight: Sight) -> list[Way]:
        return self._ways_for(self.size, sight)

    def extreme_ways(self, sight: Sight) -> list[Way]:
        """Lists the ways to take what an extreme consequence would leave of the hit.

        Only the players' characters have that last resort.
        """
        sheet = sight.get(Sheet, self.who)
        if sheet.npc or not has_extreme_slot(sheet):
            return []
        rest = self.size - EXTREME_ABSORBS
        return self._ways_for(rest, sight) if rest > 0 else [Way()]

    def _ways_for(self, size: int, sight: Sight) -> list[Way]:
        sheet, ruleset, track = sight.get(Sheet, self.who), ruleset_of(sight), self._track(sight)
        free = set(sheet.boxes(track, ruleset)) - set(sheet.marked(track.key))
        slots = free_slots(sheet, track.key, sight)
        return ways_to_take(size, free, slots, sheet.box_rule(track, ruleset))

    def heading(self, sight: Sight) -> str:
        sheet = sight.find(Sheet, self.who)
        return f"{sheet.name if sheet else 'Someone out of sight'} takes {self.size} stress"

    def offers(self, sight: Sight) -> Iterator[Offer]:
        ways, track = self.ways(sight), self._track(sight)
        rule = sight.get(Sheet, self.who).box_rule(track, ruleset_of(sight))
        rules = sight.rules(FateRules)
        box_help = REFERENCE.help("Condensed" if rule == "condensed" else "Stress", rules)
        costly = [way for way in ways if way.consequences]
        for way in ways[: len(ways) - len(costly)]:
            label, take = f"Mark {way_words(way, track)}", partial(self._take, way, ())
            yield Offer("take-stress", label, self.who, take, help=box_help)
        if costly:
            yield Offer(
                "take-consequence",
                f"Take {way_words(costly[0], track)}" if len(costly) == 1 else "Take a consequence",
                self.who,
                form=partial(self._ask, costly),
                help=REFERENCE.help("Consequence", rules),
                weight="option" if len(costly) < len(ways) else None,
            )
        if rest := self.extreme_ways(sight):
            yield Offer(
                "absorb-extreme",
                "Take an extreme consequence",
                self.who,
                form=partial(self._ask_extreme, rest),
                help=borrowed(REFERENCE.help("Extreme consequence"), sight, "core"),
                weight="quiet" if ways else "option",
            )
        help = REFERENCE.help("Taken out")
        yield Offer(
            "give-in",
            "Be taken out",
            self.who,
            self._give_in,
            help=help,
            weight="option" if ways else None,
            grave=True,
        )

    def _ask(self, ways: list[Way], ask: Ask) -> Effect:
        way, texts = ask_way(ways, self._track(ask.sight), self._kind(ask.sight), ask)
        help = REFERENCE.help("Concede", FateRules(edition="sotc"))
        if self._may_concede(ask.sight) and ask.yes_no("concede", "Offer to concede", help=help):
            return partial(self._take_and_concede, way, texts, ask_terms(ask))
        return partial(self._take, way, texts)

    def _ask_extreme(self, ways: list[Way], ask: Ask) -> Effect:
        extreme = ask_extreme(ask.sight.get(Sheet, self.who), ask, "extreme")
        if ways == [Way()]:
            return partial(self._take_extreme, extreme, Way(), ())
        way, texts = ask_way(ways, self._track(ask.sight), self._kind(ask.sight), ask)
        ask.remark(f"The rest of the hit takes {way_words(way, self._track(ask.sight))}.")
        return partial(self._take_extreme, extreme, way, texts)

    def _may_concede(self, sight: Sight) -> bool:
        conflict = sight.public().find(Conflict, self.conflict)
        if edition_of(sight) != "sotc" or not conflict or conflict.state != "running":
            return False
        return {self.who, self.attacker} <= {one.id for one in Arena(sight, conflict.id).standing}

    def _attacking_side(self, play: Play) -> Side:
        attacker = play.public().find(Sheet, self.attacker)
        return attacker.side if attacker else opposite(play.get(Sheet, self.who).side)

    def _take_extreme(self, extreme: Extreme, way: Way, texts: tuple[str, ...], play: Play) -> None:
        take_extreme(self.who, extreme, play)
        # The aspect is a line on the sheet, so a placed copy holds the attacker's free tag.
        side = self._attacking_side(play)
        attach(play, Aspect(text=extreme.text, on=self.who, free=1, holder=side))
        if conflict := play.find(Conflict, self.conflict):
            play.change(conflict, inflicted=(*conflict.inflicted, self.who))
        if way != Way():
            self._take(way, texts, play)

    def _take(self, way: Way, texts: tuple[str, ...], play: Play) -> None:
        sheet, side = play.get(Sheet, self.who), self._attacking_side(play)
        track = self._track(play)
        play.put(sheet.marking(track.key, (*sheet.marked(track.key), *way.boxes)))
        for severity, text in zip(way.consequences, texts, strict=True):
            play.put(
                Consequence(
                    text=text,
                    on=self.who,
                    severity=severity,
                    track=track.key,
                    conflict=self.conflict,
                    free=1,
                    holder=side,
                )
            )
        took = f"{sheet.name} {'takes' if texts else 'marks'} {way_words(way, track)}."
        quote = "\n".join(texts)
        play.whisper(
            sheet.audience, took, quote=quote, style="result" if texts else "", about=self.who
        )

    def _take_and_concede(self, way: Way, texts: tuple[str, ...], terms: str, play: Play) -> Step:
        self._take(way, texts, play)
        play.announce(f"{play.get(Sheet, self.who).name} offers to concede.", quote=terms)
        return Concession(conflict=self.conflict, who=self.who, to=self.attacker, terms=terms)

    def _give_in(self, play: Play) -> None:
        _take_out(play, play.get(Sheet, self.who))
