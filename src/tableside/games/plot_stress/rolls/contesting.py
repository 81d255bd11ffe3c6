"""What the stages of a Contest share: two sides, which may be hidden or put out, and the stakes."""

from collections.abc import Iterator
from functools import partial

from msgspec import structs

from tableside.kit import EVERYONE, GM, Ask, Effect, Id, Offer, Play, Sight, Step
from tableside.kit.text import listed

from ..plot_track import PlotTrack
from ..reference import REFERENCE
from ..sheet import Person
from .contest_pool import whole, whole_odds
from .payment import give_back
from .roll import Roll
from .rolling import Rolling
from .stakes import Stakes, ask_hidden_stakes, ask_stakes, keep_hidden


class Contesting(Rolling, frozen=True, kw_only=True):
    mover: Id
    other: Id
    stakes: Stakes = Stakes()

    @property
    def rollers(self) -> tuple[str, ...]:
        return (self.mover, self.other)

    def sides(self, sight: Sight) -> tuple[Person, Person]:
        return sight.get(Person, self.mover), sight.get(Person, self.other)

    def offers(self, sight: Sight) -> Iterator[Offer]:
        mover, other = self.sides(sight)
        if unseen := [one for one in (mover, other) if one.hidden]:
            help = "The dice stand while one side is hidden. You may also call the Contest off."
            # It is no prompt, since a bot in the GM's seat would answer one and reveal them.
            label = f"Reveal {listed(one.name for one in unseen)}, and go on"
            yield Offer(
                "go-on", label, GM, partial(self._go_on, unseen), help=help, weight="option"
            )
        elif mover.out or other.out:
            label = f"End it: {(mover if mover.out else other).does('is', 'are')} out"
            help = "Whoever is stressed out or taken out cannot go on, or win. Nobody takes Stress."
            yield Offer("end-contest", label, self.mover, self.end, help=help, ruling=True)
        else:
            yield from self.moves(sight)

    def moves(self, sight: Sight) -> Iterator[Offer]:
        """Yields the offers that are open while both sides can go on."""
        raise NotImplementedError

    def stakes_in_words(self, sight: Sight) -> str:
        side = sight.find(Person, self.stakes.side)
        return self.stakes.in_words(side.name, sight.public()) if side else ""

    def stakes_offers(self, standing: Roll | None, sight: Sight) -> Iterator[Offer]:
        if any(not one.track.overcome for one in sight.all(PlotTrack)):
            yield Offer(
                "set-stakes",
                "Put a track at stake",
                GM,
                form=partial(self._ask_stakes, standing),
                help=REFERENCE.help("A track at stake"),
                ruling=True,
                weight="option",
            )

    def _ask_stakes(self, standing: Roll | None, ask: Ask) -> Effect:
        people = self.sides(ask.sight)
        side, rival = sorted(people, key=lambda one: (one.id != self.stakes.side, one.npc))
        now = structs.replace(self.stakes, side=side.id)
        stakes = ask_stakes(ask, now, (side.name, rival.name), tucked=False)
        hidden = ask_hidden_stakes(ask, side.id, tucked=False)
        if ask.wants_odds:
            ask.odds(whole_odds, whole(people, [stakes, hidden], ask.sight, standing))
        ask.confirm = "Set the stakes"
        return partial(self._set_stakes, stakes, hidden)

    def _set_stakes(self, stakes: Stakes, hidden: Stakes, play: Play) -> Step:
        after = structs.replace(self, stakes=stakes)
        if stakes.tracks(play.public()) != self.stakes.tracks(play.public()):
            plain = "Whoever loses the Contest takes the Stress."
            play.announce(after.stakes_in_words(play) or plain, style="stakes")
        keep_hidden(hidden, play)
        return after

    def _go_on(self, unseen: list[Person], play: Play) -> Step:
        for person in unseen:
            play.change(person, audience=EVERYONE)
        mover, other = self.sides(play)
        play.announce(f"The Contest of {mover.name} and {other.name} goes on.")
        return self

    def end(self, play: Play) -> Step | None:
        """Ends a Contest in which something else has put a side out."""
        sides = self.sides(play)
        out = listed(one.name for one in sides if one.out)
        verdict = next((one.does("wins", "win") for one in sides if not one.out), "Nobody wins")
        sentence, about = f"{verdict}: {out} cannot go on.", min(sides, key=lambda one: one.out).id
        play.whisper(self.audience, sentence, style="result", mood="mixed", about=about)
        give_back(self.helpers_paid, play)
        return None
