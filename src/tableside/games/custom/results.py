"""A move in playing order: its roll, explosions, a push, its bands, a choice and a follow-up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from msgspec import structs

from tableside.kit import GM, Ask, Effect, Id, Offer, Panel, Play, Record, Sight, Step, Tray
from tableside.kit.text import listed

from .attempt import Attempt
from .changes import apply, can_pay, in_full, once_each
from .design.chances import Held
from .design.definition import Band, Move, Option, Push, key_of
from .helping import take_help
from .moves import Declared, ask_move, help_of, is_open, verb_of
from .options import open_options, option_choice
from .records import Person, names_at
from .rolled import Rolled
from .wording import cost_in_words, effects_in_words, joined


def move_offer(move: Move, actor: str, earlier: Mapping[str, str], about: str = "") -> Offer:
    def form(ask: Ask) -> Effect:
        return partial(_make, ask_move(move, actor, earlier, ask))

    return Offer(verb_of(move), move.name, actor, form=form, about=about, help=help_of(move))


def _make(declared: Declared, play: Play) -> Step | None:
    rolled, answers, helpers = declared.rolled, declared.answers, declared.helpers
    attempt, told = structs.replace(rolled.attempt, id=play.new_id()), [*answers.told]
    rolled = structs.replace(rolled, attempt=attempt)
    if helpers:
        told.append(f"helped by {listed([hero.name for hero in helpers])}")
    held = tuple(f if any(one.holds(f) for one in declared.keep) else None for f in rolled.faces)

    def pay() -> None:
        for cost, times, path in answers.paid:
            apply([(one, times) for one, _ in in_full(cost, attempt, play, *path)], attempt, play)
        take_help(helpers, play)

    details = f" ({', '.join(told)})" if told else ""
    if not any(rolled.owed):
        return _conclude(rolled, details, held, play, pay)
    sentence = f"{attempt.name(play)} rolls {attempt.move.name}, and the dice explode."
    play.announce(sentence, about=attempt.actor)
    pay()
    return Exploding(rolled=rolled, details=details, held=held)


def _conclude(
    rolled: Rolled, details: str, held: Held, play: Play, pay: Callable[[], None] = lambda: None
) -> Step | None:
    """Tells a roll whose dice are all in. It is read before its costs are paid."""
    attempt, move, bands = rolled.attempt, rolled.attempt.move, rolled.bands(play)
    after = [*map(key_of, move.push.after)] if move.push else []
    may_push = bool(move.push) and None in held and (not after or key_of(bands[0].name) in after)
    deed = f"{attempt.name(play)} {'rolls' if move.dice else 'makes the move'} {move.name}"
    rolled.tell(deed, details, bands, play, is_final=not may_push)
    pay()
    if may_push and move.push and can_pay(once_each(move.push.cost), attempt, play):
        return Pushing(rolled=rolled, bands=tuple(bands), held=held)
    return _settle(rolled, bands, play, is_late=may_push)


class Exploding(Step, frozen=True, kw_only=True, tag="custom.exploding/1"):
    """Some dice show their highest face, and each adds another. They may be real dice."""

    rolled: Rolled
    details: str
    held: Held

    def heading(self, sight: Sight) -> str:
        return f"{self.rolled.attempt.name(sight)} rolls on for {self.rolled.attempt.move.name}"

    def situation(self, sight: Sight) -> str:
        return "Each die that shows its highest face adds another."

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer("roll-on", "Roll on", self.rolled.attempt.actor, form=self._ask)

    def _ask(self, ask: Ask) -> Effect:
        ask.confirm = "Roll"
        old, (mine, theirs) = self.rolled, self.rolled.owed
        faces = old.faces + ask.dice("dice", "Your further dice", mine)
        against = old.their_faces + ask.dice("against", "Against you", theirs, look="against")
        return partial(self._roll_on, structs.replace(old, faces=faces, their_faces=against))

    def _roll_on(self, rolled: Rolled, play: Play) -> Step | None:
        if not any(rolled.owed):
            return _conclude(rolled, self.details, self.held, play)
        play.announce("The dice explode again.", about=rolled.attempt.actor)
        return Exploding(rolled=rolled, details=self.details, held=self.held)


class Pushing(Step, frozen=True, kw_only=True, tag="custom.pushing/1"):
    """The roll can be kept or pushed. Its band has had no effect yet."""

    rolled: Rolled
    bands: tuple[Band, ...]
    held: Held

    def heading(self, sight: Sight) -> str:
        attempt = self.rolled.attempt
        return f"{attempt.name(sight)} may roll {attempt.move.name} again"

    def situation(self, sight: Sight) -> str:
        called = listed([band.name for band in self.bands if band.name])
        return f"As it stands: {called}." if called else ""

    def panels(self, sight: Sight) -> Iterator[Panel]:
        yield Panel(self.rolled.attempt.move.name, "stage", (Tray("", self.rolled.handfuls()),))

    def offers(self, sight: Sight) -> Iterator[Offer]:
        attempt, names = self.rolled.attempt, names_at(sight.public())
        move, push, answered = attempt.move, attempt.move.push, attempt.answered(sight)
        help = joined(*(joined(b.text, effects_in_words(b.effects, answered)) for b in self.bands))
        yield Offer("keep", "Keep the roll", attempt.actor, self.skip, help=help)
        now = names.moves.get(key_of(move.name))
        # A secret number is looked up afresh, so its move and its owner must still be there.
        are_there = all(sight.public().find(Record, id) for id in attempt.picked.values())
        is_defined = self.rolled.against or (are_there and now and now.against == move.against)
        if push and is_defined and can_pay(once_each(push.cost), attempt, sight):
            cost = cost_in_words(push.cost, answered=answered)
            help = joined(cost, cost_in_words(push.effects, "Afterwards", answered))
            yield Offer("push", push.name, attempt.actor, form=partial(self._ask, push), help=help)

    def skip(self, play: Play) -> Step | None:
        return _settle(self.rolled, self.bands, play, is_late=True)

    def _ask(self, push: Push, ask: Ask) -> Effect:
        self.rolled.state_odds(ask, self.held)
        sizes = zip(self.rolled.roll.throw.sizes, self.held, strict=True)
        fresh = iter(ask.dice("dice", "The dice rolled again", [s for s, f in sizes if f is None]))
        faces = tuple(next(fresh) if face is None else face for face in self.held)
        return partial(_push, push, structs.replace(self.rolled, faces=faces))


def _push(push: Push, rolled: Rolled, play: Play) -> Step | None:
    attempt, bands = rolled.attempt, rolled.bands(play)
    deed = f"{attempt.name(play)} rolls {attempt.move.name} again"
    rolled.tell(deed, f" ({push.name})", bands, play, is_final=True)
    look_up = rolled.look_ups(play)
    apply(in_full(push.cost, attempt, play, "push", "cost"), attempt, play)
    apply(in_full(push.effects, attempt, play, "push", "effects"), attempt, play, look_up)
    return _settle(rolled, bands, play)


def _settle(
    rolled: Rolled, bands: Sequence[Band], play: Play, *, is_late: bool = False
) -> Step | None:
    """Applies the bands. If they are late, the roll was told without its great moment."""
    attempt, main, look_up = rolled.attempt, bands[0], rolled.look_ups(play)
    for band in bands:
        if band.text or (is_late and band.name):
            moment = band.moment if is_late else ""
            # A recap may show the band's words without their roll, so they say whose it was.
            whose = f"{band.name} for {attempt.name(play)} ({attempt.move.name})"
            play.announce(
                f"{whose}:" if band.text else f"{whose}.",
                quote=band.text,
                mood=band.mood,
                missed=band.mood == "bad" and not band.moment,
                about=attempt.actor,
                moment=moment,
            )
        effects = in_full(band.effects, attempt, play, "bands", band.name, "effects")
        apply(effects, attempt, play, look_up)
    return Choosing(rolled=rolled, band=main) if main.options else _follow(attempt, main, play)


class Choosing(Step, frozen=True, kw_only=True, tag="custom.choosing/1"):
    rolled: Rolled
    band: Band

    def heading(self, sight: Sight) -> str:
        return f"{self.band.name}: {self.rolled.attempt.name(sight)} chooses"

    def situation(self, sight: Sight) -> str:
        able = open_options(self.band, self.rolled, sight)
        unpaid = listed([f"“{one.name}”" for one in self.band.options if one not in able], "or")
        who = self.rolled.attempt.name(sight)
        return joined(self.band.text, f"{who} cannot pay for {unpaid}." if unpaid else "")

    def offers(self, sight: Sight) -> Iterator[Offer]:
        yield Offer("choose", "Choose", self.rolled.attempt.actor, form=self._ask)

    def skip(self, play: Play) -> Step | None:
        return _follow(self.rolled.attempt, self.band, play)

    def _ask(self, ask: Ask) -> Effect:
        able, count = open_options(self.band, self.rolled, ask.sight), self.band.choose
        choices = [option_choice(one, self.rolled.attempt, ask.sight) for one in able]
        if count == 1:
            return partial(
                self._choose, [ask.one_of("option", "Choose one", choices, decisive=True)]
            )
        chosen = ask.some_of("options", f"Choose {count}", choices, least=count, most=count)
        return partial(self._choose, chosen)

    def _choose(self, options: Sequence[Option], play: Play) -> Step | None:
        attempt, look_up = self.rolled.attempt, self.rolled.look_ups(play)
        chosen = listed([f"“{one.name}”" for one in options])
        play.announce(f"{attempt.name(play)} chooses {chosen}.", about=attempt.actor)
        for option in options:
            path = ("bands", self.band.name, "options", option.name, "effects")
            apply(in_full(option.effects, attempt, play, *path), attempt, play, look_up)
        return self.skip(play)


def _follow(attempt: Attempt, band: Band, play: Play) -> Step | None:
    if not band.follow:
        return None
    after = (attempt.move.name, band.name)
    step = Following(actor=attempt.actor, moves=band.follow, earlier=attempt.picked, after=after)
    return step if step.open_moves(play.public()) else None


class Following(Step, frozen=True, kw_only=True, tag="custom.following/1"):
    """The actor may make one of some moves. Each is a new move, by the definition as it is now."""

    actor: Id
    moves: tuple[str, ...]
    earlier: dict[str, Id]
    after: tuple[str, str] = ("", "")
    """The names of the move and the band that led here."""

    holds_result = False

    def heading(self, sight: Sight) -> str:
        return f"{Attempt(Move(''), self.actor).name(sight)} may follow up"

    def open_moves(self, sight: Sight) -> list[tuple[Move, str]]:
        """Pairs each move that can be made with whoever would make it."""
        person, moves = sight.find(Person, self.actor), names_at(sight.public()).moves
        keys, (move_key, band_key) = [*map(key_of, self.moves)], map(key_of, self.after)
        if move_key in moves and not all(key in moves for key in keys):
            # One may have been renamed since the roll, and the band then has its new name.
            bands = (band for band in moves[move_key].bands if key_of(band.name) == band_key)
            keys += [key_of(name) for band in bands for name in band.follow]
        actors = {"gm": GM} | ({person.side: person.id} if person else {})
        found = (moves.get(key) for key in dict.fromkeys(keys))
        pairs = [(move, actors[move.by]) for move in found if move and move.by in actors]
        return [(move, actor) for move, actor in pairs if is_open(move, actor, sight)]

    def offers(self, sight: Sight) -> Iterator[Offer]:
        moves = self.open_moves(sight)
        for move, actor in moves:
            yield move_offer(move, actor, self.earlier)
        is_the_gms = moves and all(actor == GM for _, actor in moves)
        yield Offer("pass", "Leave it there", GM if is_the_gms else self.actor, self.skip)

    def skip(self, play: Play) -> None:
        return None
