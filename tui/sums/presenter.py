"""What Sums shows: a hand, a child's progress, and the children."""

from rules.dump_the_black.groups import addition, values
from rules.messages import Message, msg, plural
from tui.app.presenter import passage, rows, title
from tui.games.dump_the_black import aloud
from tui.games.dump_the_black.words import group_text
from tui.people.person import Person
from tui.session.household import Household
from tui.sums.hands import FACTS, LEVELS, fact_name, facts_up_to
from tui.sums.progress import Progress
from tui.sums.run import Run
from tui.sums.tutor import HANDS_IN_A_RUN, to_practise
from tui.values import (
    Banner,
    Cards,
    Chart,
    Choice,
    Choices,
    Column,
    Heading,
    Meter,
    Meters,
    Moment,
    Point,
    Series,
    Shout,
    Speech,
    Values,
)
from tui.words.phrases import (
    ANIMALS,
    Day,
    Dial,
    Joined,
    Mark,
    Text,
    accent,
    by_input,
    by_renderer,
    by_window,
    commas,
    dim,
    facts,
    good,
    spaced,
    strong,
    to_type,
)

# By the number of cards in the answer.
_QUESTIONS = {
    1: msg("Which red card fits?"),
    2: msg("Which two red cards make it?"),
    3: msg("Which three red cards make it?"),
}
_HANDS_WITH_A_FINGER = 2
_MARKS = {"new": Mark.EMPTY, "learning": Mark.HALF, "known": Mark.FULL}
_DAYS_SHOWN = 7


def present_run(run: Run, *, is_cheering: bool, picture: Mark | None = None) -> Values:
    """While cheering, the last hand stays in view, although the next one is in force already."""
    level = by_window(full=Message(LEVELS[run.level]), short="")
    stars = msg("{stars} of {total} stars", stars=run.stars, total=HANDS_IN_A_RUN)
    shown: Values = {
        "heading": Heading(title(msg("Sums"), level), aside=spaced(picture or "", strong(run.pupil.name))),
        "stars": Meters((Meter("stars", run.stars, total=HANDS_IN_A_RUN, label=stars),)),
        "prompt": passage(_prompt(run, is_cheering=is_cheering)),
        "moment": _moment(run, is_cheering=is_cheering),
        "speech": _speech(run),
    }
    if run.is_over:
        shouts = (Shout(msg("Well done"), "strong"), Shout(msg("{name}!", name=run.pupil.name)))
        shown["banner"] = Banner(shouts, celebrating=True)
    elif is_cheering:
        shown["sum"] = Cards("sum", run.made, celebrating=True)
    else:
        shown["sum"] = _sum(run)
        shown["counted"] = _counted_out(run)
        picked = tuple(run.picks)
        pointed = tuple(index for index in range(len(run.hand.choices)) if index not in picked)
        shown["hand"] = Cards(
            "hand",
            run.hand.choices,
            cursor=run.cursor,
            picked=picked,
            # After a few hands she knows where they are.
            pointed=pointed if run.needs_more_cards and run.stars < _HANDS_WITH_A_FINGER else (),
            action="pick",
            countable=True,
        )
    return shown


def _sum(run: Run) -> Cards:
    has_just_missed = run.wrong_tries and not run.picks
    return Cards(
        "sum",
        run.hand.given + run.picked,
        empty_places=max(0, len(run.hand.answer) - len(run.picks)),
        right=False if has_just_missed else None,
    )


def _counted_out(run: Run) -> Cards | None:
    """The last wrong try, or the answer, in pips."""
    if not run.wrong_tries:
        return None
    return Cards("pips", run.hand.given + (run.picked if run.shows_the_answer else run.wrong_tries[-1]))


def _speech(run: Run) -> Speech:
    praise = spaced(aloud.group(run.made), msg("Well done!")) if run.made else ""
    if run.is_over:
        unnamed = Speech(spaced(praise, msg("Ten stars!")))
        return Speech(spaced(praise, msg("Ten stars, {name}!", name=run.pupil.name)), unnamed=unnamed)
    question = aloud.question(run.hand.given)
    key = f"{run.stars} {len(run.wrong_tries)} {len(run.picks)}"
    if run.shows_the_answer:
        return Speech(spaced(aloud.group(run.hand.given + run.picked), msg("Tap the tick.")), key=key)
    if run.picks:
        return Speech(aloud.card(run.picked[-1]), key=key, again=question)
    if run.wrong_tries:
        return Speech(spaced(msg("Good try!"), aloud.wrong_sum(run.hand.given + run.wrong_tries[-1])), key=key)
    return Speech(spaced(praise, question), key=key, again=question)


def _moment(run: Run, *, is_cheering: bool) -> Moment | None:
    if is_cheering:
        return Moment("solved", key=str(run.stars))
    return Moment("wrong", key=str(len(run.wrong_tries))) if run.wrong_tries else None


def _prompt(run: Run, *, is_cheering: bool) -> Text:
    made = spaced(good(Mark.RIGHT), group_text(run.made)) if run.made else ""
    if run.is_over:
        return strong(
            by_input(
                keys=msg("{stars} stars! Press enter for {stars} more.", stars=HANDS_IN_A_RUN),
                lines=spaced(msg("Ten stars!"), to_type(msg("Again"))),
                touch=msg("{stars} stars! Tap Again for {stars} more.", stars=HANDS_IN_A_RUN),
            )
        )
    if is_cheering:
        return made
    if run.shows_the_answer:
        how = by_input(keys=msg("enter plays it"), lines=msg("An empty line plays it"), touch=msg("tap Check"))
        return facts(group_text(run.hand.given + run.picked), dim(how))
    if len(run.wrong_tries) > 1:
        blacks, reds = values(run.hand.given + run.wrong_tries[-1])
        return accent(msg("Count them. Black: {blacks}. Red: {reds}.", blacks=addition(blacks), reds=addition(reds)))
    if run.wrong_tries:
        return accent(msg("Good try! Not yet. Have another go."))
    question = strong(_QUESTIONS[len(run.hand.answer)])
    if made and not run.picks:
        return by_renderer(drawn=Joined((made, spaced(dim(msg("Next:")), question)), separator="  "), lines=question)
    return question


def present_progress(name: str, progress: Progress, *, today: str) -> Values:
    hands = plural("{count} hand", "{count} hands", progress.hands)
    next_facts = spaced(msg("Next:"), accent(_next_facts(progress)))
    level_name = Message(LEVELS[progress.level])
    level = msg("{label}: {detail}", label=progress.level if progress.pinned else msg("auto"), detail=level_name)
    days = list(reversed(progress.days.items()))[:_DAYS_SHOWN]
    no_hands = () if days else ("", dim(msg("No hands yet.")))
    return {
        "heading": Heading(title(msg("Progress"), name), aside=dim(hands)),
        "grid": _grid(progress),
        "summary": passage(_legend(progress), "", next_facts, *no_hands),
        "days": rows(
            len(days),
            lambda index: _day_row(*days[index], today=today),
            cursor=None,
            columns=(Column(align="right"),),
            choosable=False,
        ),
        "prompt": passage(spaced(by_window(full=msg("Level"), short=""), Dial(level))),
    }


def _next_facts(progress: Progress) -> Text:
    """Those to practise that this level deals."""
    dealt = facts_up_to(progress.level)
    if not dealt:
        return msg("matching numbers")
    names = [fact_name(fact) for fact in to_practise(progress) if fact in dealt]
    return Joined(tuple(names[:4]), separator="  ") if names else msg("all known here")


def _grid(progress: Progress) -> Chart:
    numbers = range(1, 11)
    series = []
    for row in numbers:
        points = []
        for column in numbers:
            status = progress.of((min(row, column), max(row, column))).status
            points.append(Point(row + column, label="" if status == "new" else row + column, mark=_MARKS[status]))
        series.append(Series(row, tuple(points)))
    learning = [fact_name(fact) for fact in FACTS if progress.of(fact).status == "learning"]
    description = msg("Being learnt: {facts}", facts=commas(*learning)) if learning else msg("Being learnt: none")
    return Chart("grid", tuple(series), title="+", description=description)


def _legend(progress: Progress) -> Text:
    statuses = [progress.of(fact).status for fact in FACTS]
    marks = {status: by_renderer(drawn=mark, lines="") for status, mark in _MARKS.items()}
    return spaced(
        dim(msg("{mark}{facts} new", mark=marks["new"], facts=statuses.count("new"))),
        accent(msg("{mark}{facts} learning", mark=marks["learning"], facts=statuses.count("learning"))),
        good(msg("{mark}{facts} known", mark=marks["known"], facts=statuses.count("known"))),
    )


def _day_row(day: str, counts: tuple[int, int], *, today: str) -> tuple[Text, ...]:
    done, right = counts
    return dim(Day(day, today, with_year=False)), msg("{right} of {done} first try", right=right, done=done)


def picture_of(household: Household, child: Person) -> Mark | None:
    number = household.picture_of(child)
    return None if number is None else ANIMALS[number % len(ANIMALS)]


def childrens_choices(household: Household, children: list[Person]) -> list[Choice]:
    each = [
        Choice(child.name, f"choose({place})", picture=picture_of(household, child))
        for place, child in enumerate(children)
    ]
    return [*each, Choice(msg("Someone new"), "add")]


def present_children(choices: list[Choice], cursor: int) -> Values:
    return {
        "heading": Heading(title(msg("Who is playing?"))),
        "menu": Choices(tuple(choices), current=cursor, layout="pictures"),
        "prompt": passage(msg("Each child keeps their own level and progress.")),
        "speech": Speech(msg("Who is playing? Tap your picture.")),
    }
