"""A player's private report, in words."""

from bot.backgammon.engine import DecisionKind, skill_band
from bot.features.coach.model.themes import THEME_OF, Theme
from bot.features.coach.model.weaknesses import (
    FEWEST_FOR_A_TREND,
    FEWEST_IN_ALL,
    FEWEST_OF_A_KIND,
    Report,
)
from bot.features.coach.narration.coaching import pr_text
from bot.runtime.i18n import Message, _, ngettext

THEME_NAMES: dict[Theme, Message] = {
    # Translators: this and the next four are kinds of position. Here the sides can no longer hit.
    "pure race": Message("Pure races"),
    # Translators: bringing a lead in the race home, past the opponent's checkers.
    "racing": Message("Racing home"),
    "attacking": Message("Attacking"),
    # Translators: building a wall of points in a row.
    "priming": Message("Priming"),
    # Translators: holding a point in the opponent's home board.
    "anchoring": Message("Anchoring"),
    "doubling": Message("When to double"),
    "taking": Message("Take or drop"),
}
_CUBE_ERRORS = {
    DecisionKind.MISSED_DOUBLE: Message("Missed doubles"),
    DecisionKind.WRONG_DOUBLE: Message("Wrong doubles"),
    DecisionKind.WRONG_TAKE: Message("Wrong takes"),
    DecisionKind.WRONG_PASS: Message("Wrong drops"),
}


def report_lines(report: Report) -> list[str]:
    counts = _(
        "Matches played here: {played}. Uploaded: {uploaded}.",
        played=len(report.matches) - report.uploads,
        uploaded=report.uploads,
    )
    if report.pr is None:
        too_few = _(
            "I need at least {fewest} of your decisions to find your weaknesses, and I have "
            "{decisions}. Play a match, or upload your own with `/analyze`.",
            fewest=FEWEST_IN_ALL,
            decisions=report.decisions,
        )
        return [too_few, counts]
    standard = ngettext(
        "Your PR is **{pr}** ({skill}), over your own {n} decision. Lower is better.",
        "Your PR is **{pr}** ({skill}), over your own {n} decisions. Lower is better.",
        report.decisions,
        pr=pr_text(report.pr),
        skill=skill_band(report.pr),
    )
    plays = {kind: THEME_NAMES[THEME_OF[kind]] for kind in DecisionKind if kind not in _CUBE_ERRORS}
    return [
        standard,
        counts,
        _trend(report),
        *_practice(report),
        *_section(report, _("**Checker play**"), plays),
        *_section(report, _("**The cube**"), _CUBE_ERRORS),
    ]


def report_notes(report: Report) -> list[str]:
    """Return the small print under a report."""
    if report.pr is None:
        return []
    notes = [
        _(
            "“3 of 40” is 3 mistakes in 40 decisions where that mistake was possible. A line "
            "shows a PR once it has {fewest} decisions.",
            fewest=FEWEST_OF_A_KIND,
        )
    ] * bool(report.tally(*DecisionKind).decisions)
    if report.unsorted:
        notes.append(
            ngettext(
                "{n} older analysis counts only in your PR and its trend.",
                "{n} older analyses count only in your PR and its trend.",
                report.unsorted,
            )
        )
    return notes


def _trend(report: Report) -> str:
    if (trend := report.trend) is None:
        return _(
            "To see a trend I need {matches} matches and {decisions} decisions.",
            matches=FEWEST_FOR_A_TREND,
            decisions=2 * FEWEST_IN_ALL,
        )
    prs = {"earlier": pr_text(trend.earlier), "later": pr_text(trend.later)}
    if not trend.is_clear:
        return _("No clear trend: PR {earlier} in your earlier matches, and {later} since.", **prs)
    if trend.later < trend.earlier:
        return _(
            "You are improving: PR {earlier} in your earlier matches, and {later} since.", **prs
        )
    return _(
        "You are playing worse: PR {earlier} in your earlier matches, and {later} since.", **prs
    )


def _practice(report: Report) -> list[str]:
    lines = [
        _("{theme}: {share:.0%} of what your mistakes cost", theme=THEME_NAMES[theme], share=share)
        for theme, share in report.to_practise
    ]
    if not lines:
        return [_("It is too early to say what you should practise.")]
    return ["", _("**Most worth practising**"), *(f"- {line}" for line in lines)]


def _section(report: Report, heading: str, names: dict[DecisionKind, Message]) -> list[str]:
    lines = []
    for kind, name in names.items():
        decisions, mistakes, _loss = report.tally(kind)
        if decisions:
            # Translators: so many mistakes in so many decisions.
            count = _("{mistakes} of {decisions}", mistakes=mistakes, decisions=decisions)
            pr = report.pr_of(kind)
            lines.append(f"- {name}: {count}" + ("" if pr is None else f" · PR **{pr_text(pr)}**"))
    return ["", heading, *lines] if lines else []
