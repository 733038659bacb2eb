"""An hour in one tab, played faster than life: all the physics is done, but only some frames are drawn."""

from playwright.sync_api import Page, Playwright

from benchmarks.timing import heading, report
from benchmarks.web.processes import loaded_unwatched, tab_memory
from bundle.web.tests.pupil import Pupil

# Ten minutes each: what is opened, the bodies that are looked at closely, and whether it is exported.
_HOUR = (
    ("solar-system", ("Earth", "Jupiter", "Saturn"), True),
    ("lesson-07-weigh-jupiter", ("Io",), False),
    ("sun-earth-moon", ("Moon",), False),
    ("sky", (), False),
    ("lesson-05-kepler-2", (), True),
    ("halley", ("Sun",), False),
)
_A_MINUTE = """
import js
tab = js.solar.tab
for _ in range(10):
    tab.app.run.playback.play()
    tab.app.run.playback.budget = float("inf")
    for _ in range(60):
        tab.app.run.playback.tick(0.1)
    tab.frame()
"""


def an_hour(playwright: Playwright, profile: str, address: str) -> None:
    heading("Memory in an hour's use: six scenarios and lessons, close-ups and two exports")
    with loaded_unwatched(playwright, profile, address) as page:
        _use(page)


def _use(page: Page) -> None:
    context = page.context
    user, samples = Pupil(page), [tab_memory(context)]

    def until(condition: str) -> None:
        while not user.ask(condition):
            page.wait_for_timeout(250)
            samples.append(tab_memory(context))

    for source, close_ups, exported in _HOUR:
        user.ask(f"app.open({source!r})")
        until("not window.jobs.pending")
        for _ in range(10):
            page.evaluate("(code) => { python.runPython(code); }", _A_MINUTE)
            samples.append(tab_memory(context))
        user.ask("run.playback.pause()")
        for body in close_ups:
            user.ask(f"run.view.close_up(run.id_named({body!r})), window.refresh()")
            until("not (tab.loop.busy or run.view._blurred)")
        if exported:
            user.ask("app.exports.export(run)")
            until("not (window.jobs.pending or app.exports.writing)")
    report("At the start", f"{samples[0]:.0f} MB")
    report("At its most, with the worker", f"{max(samples):.0f} MB")
    while page.workers:  # it lingers, in case it is wanted again
        page.wait_for_timeout(1000)
    page.wait_for_timeout(2000)
    heap = page.evaluate("python._module.HEAPU8.length") / 1e6
    report("After the hour (under 400 MB)", f"{tab_memory(context):.0f} MB; Python's heap is {heap:.0f}")
    missed = user.ask("sum(__import__('solar.kernels.prebuilt').kernels.prebuilt.missed.values())")
    report("Calls of kernels that were not compiled", str(missed))
