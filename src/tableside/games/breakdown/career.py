"""A Pro's life at the table: creation, and Retirement or being dropped."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tableside.kit import ANYONE, GM, Ask, Effect, Offer, Play, Sight
from tableside.kit.sheets import is_being_made, record_history, start_making

from .calculator import MOST_DARKNESS
from .conflicts.conflict import Stage
from .debts import Snap
from .opening import Opening
from .pro import BREAK, MOST_IN_A_POOL, SNAP, TRAITS, Pool, Pro
from .reading import EMOTIONS, Emotion
from .reference import REFERENCE
from .strain import suffer_break
from .threat import Threat, add_threat

SUGGESTED_DICE = (4, 3, 2)
SUGGESTED_MAXIMUMS = (8, 6, 5)
SUGGESTED_OPENINGS = 2


def creating(sight: Sight) -> Iterator[Offer]:
    help = "A name is enough. You fill in the rest on their sheet, now or later."
    yield Offer("create-character", "Make a Pro", ANYONE, form=_ask_pro, help=help, ruling=True)


def _ask_pro(ask: Ask) -> Effect:
    name = ask.text("name", "Name", required=True)
    ask.unlisted = True
    concept = ask.text("concept", "Who they are", example="Night-shift paramedic", tucked=True)
    dice = {
        pool: ask.integer(pool, pool.title(), 0, BREAK, default=usual, tucked=True)
        for pool, usual in zip(EMOTIONS, SUGGESTED_DICE, strict=True)
    }
    ranked = sorted(EMOTIONS, key=dice.__getitem__, reverse=True)
    pools: dict[Emotion, Pool] = {}
    for pool in EMOTIONS:
        last_chance = pool == EMOTIONS[-1] and all(p.maximum < SNAP for p in pools.values())
        least = max(dice[pool], SNAP if last_chance else 0)
        usual = SUGGESTED_MAXIMUMS[ranked.index(pool)]
        label = f"{pool.title()} Maximum"
        most = ask.integer(f"{pool}_max", label, least, MOST_IN_A_POOL, default=usual, tucked=True)
        pools[pool] = Pool(dice[pool], most)
    pro = replace(Pro(name=name, concept=concept), **pools, **ask_traits(ask, None))
    if pro.broken:
        ask.remark(f"At {BREAK} dice a Pro Breaks: they owe a Scene, and another pool loses a die.")
    count = ask.integer("openings", "Openings", 0, 6, default=SUGGESTED_OPENINGS, tucked=True)
    texts = [ask.text(f"opening{n}", f"Opening {n}", tucked=True) for n in range(1, count + 1)]
    return partial(_create, pro, texts)


def ask_traits(ask: Ask, pro: Pro | None) -> dict[str, str]:
    return {
        trait: ask.text(
            trait, trait.title(), default=getattr(pro, trait, ""), long=True, help=help, tucked=True
        )
        for trait, help in TRAITS.items()
    }


def _create(pro: Pro, openings: list[str], play: Play) -> None:
    pro = play.introduce(pro) if pro.broken else start_making(play, pro)
    for text in openings:
        play.put(Opening(text=text, pro=pro.id, holder=pro.id))
    play.announce(f"{pro.name} joins the story.", quote=pro.concept, about=pro.id)
    for pool in pro.pools_from(BREAK):
        suffer_break(pro, pool, play)


def most_dice_by_hand(pro: Pro, sight: Sight) -> int:
    """Returns how far a tap can raise a pool. For a Pro being made, that is short of a Break."""
    return BREAK - 1 if is_being_made(pro, sight) else MOST_IN_A_POOL


def pro_offers(pro: Pro, sight: Sight) -> Iterator[Offer]:
    if sight.exists(Stage) or pro.standing == "retired":
        return
    offer = partial(Offer, about=pro.id, weight="quiet")
    if pro.standing == "dropped":
        help = REFERENCE.help("Drop from play")
        yield offer("enlist", "Use as a threat", GM, form=partial(_ask_enlist, pro), help=help)
        yield offer("return", "Bring back into play", GM, partial(_return, pro))
        return
    form = partial(_ask_ending, pro)
    if pro.must_retire and not is_being_made(pro, sight):
        help = REFERENCE.help("Must Retire")
        yield offer("retire", "Retire", pro.id, form=form, help=help, weight="prompt")
    elif pro.may_retire:
        help = REFERENCE.help("Retirement")
        yield offer("retire", "Retire", pro.id, form=form, help=help, grave=True)
    help = REFERENCE.help("Drop from play")
    yield offer("drop", "Drop from play", pro.id, partial(_drop, pro), help=help, grave=True)


def _ask_ending(pro: Pro, ask: Ask) -> Effect:
    return partial(_retire, pro, ask.text("words", "How their story ends", long=True))


def _retire(pro: Pro, words: str, play: Play) -> None:
    _leave(pro, "retired", play)
    record_history(play, pro, "Retired.", quote=words)
    play.announce(
        f"{pro.name} Retires.", quote=words, style="result", about=pro.id, moment="Retired"
    )


def _drop(pro: Pro, play: Play) -> None:
    _leave(pro, "dropped", play)
    record_history(play, pro, "Was dropped from play.")
    play.announce(f"{pro.name} is dropped from play.", about=pro.id)


def _leave(pro: Pro, standing: str, play: Play) -> None:
    play.change(pro, standing=standing, npc=True, reflections=0)
    for snap in play.all(Snap):
        if snap.pro == pro.id:
            play.remove(snap)


def _return(pro: Pro, play: Play) -> None:
    play.change(pro, standing="playing", npc=False)
    record_history(play, pro, "Came back into play.")
    play.announce(f"{pro.name} is back in play.", about=pro.id)


def _ask_enlist(pro: Pro, ask: Ask) -> Effect:
    largest = max(pool.dice for pool in pro.pools.values())
    dice = ask.integer("dice", "Darkness dice", 1, MOST_DARKNESS, default=largest)
    return partial(_enlist, pro, dice)


def _enlist(pro: Pro, dice: int, play: Play) -> None:
    add_threat(play, Threat(name=pro.name, text=pro.concept), dice)
    play.announce(f"{pro.name} is now a threat in Darkness’s hands.")
