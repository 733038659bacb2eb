"""Why the two school routes to the force do, or do not, agree with GMm/r² at one moment."""

from solar.base.everyday import called
from solar.export.content.forces import cause
from solar.export.content.working import worked_out
from solar.measure.newton import Trial

_SLIGHT, _CLEAR, _FAR = 0.002, 0.1, 0.25  # of the force. Working to four figures can be out by the first.
_STEEP = 0.99  # of the speed: within 8° of straight in or out


def verdicts(trial: Trial) -> tuple[str, str]:
    """In words only, since they are printed before the student has any figures."""
    if trial.attractor is None:
        return "Nothing pulls, so the velocity stays the same: Newton's first law.", "Skip parts 3 and 4."
    values = worked_out(trial)
    error, circle_error = values["first"] - 1, values["second"] - 1
    first, second = (
        "a = Δv/Δt holds on any path, so this will come very near to 1.",
        _path(trial, circle_error),
    )
    if abs(error) >= _SLIGHT:
        first = f"it will be {_size(error)} out. {_disturbance(trial, values['pull'], values['ma'])}."
        if abs(circle_error) < 2 * abs(error):
            second = "and what upsets the first test can upset this one too."
    return f"First test: {first}", f"Second test: v²/r is exact only on a circle, {second}"


def _size(error: float) -> str:
    return "far" if abs(error) > _FAR else "clearly" if abs(error) > _CLEAR else "a little"


def _disturbance(trial: Trial, newtons: float, ma: float) -> str:
    """The largest of the things that stand between GMm/r² and m·a."""
    others = f"GMm/r² is only the pull of {called(trial.attractor or '')}, and there are other pulls here"
    gaps = {
        "This run softens gravity, so close up it is weaker than GMm/r²": newtons - trial.main_pull,
        f"{others}. The F=ma sheet adds them in": trial.force_about_centre - trial.main_pull,
        cause(trial): ma - trial.force_about_centre,
    }
    return max(gaps, key=lambda words: abs(gaps[words]))


def _path(trial: Trial, error: float) -> str:
    if trial.climb > _STEEP:
        return "and means nothing here: the body is moving almost straight in or out, and not going round."
    if abs(error) < _SLIGHT:
        return "and usually a little out on an ellipse. Here the speed is just a circle's, so it agrees."
    shape = "far from one, like a comet's or a thrown planet's" if abs(error) > _FAR else "an ellipse"
    result, speed = ("big", "faster") if error > 0 else ("small", "slower")
    return (
        f"and this path is {shape}. Here the body goes {speed} than it would on a circle at this distance, "
        f"so v²/r comes out {_size(error)} too {result}."
    )
