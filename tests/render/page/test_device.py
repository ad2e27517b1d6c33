"""How the page meets a phone: motion, sound, typing and failing to start. The test plays the server's part."""

import pytest

from tests.render.page.gallery import Gallery, message_of
from tests.render.page.phones import NAME

pytestmark = pytest.mark.slow

COUNT_CALLS = """() => {
  window.calls = { animate: 0, start: 0, resume: 0 };
  for (const [kind, name] of [[Element, "animate"], [OscillatorNode, "start"], [AudioContext, "resume"]]) {
    const real = kind.prototype[name];
    kind.prototype[name] = function (...given) { window.calls[name]++; return real.apply(this, given) };
  }
}"""
HOLD_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) { const it = animate.apply(this, given); it.pause(); return it };
}"""


def showing(room, scene, size=(360, 640), **options):
    gallery = Gallery(room, room.server().url, size, **options)
    gallery.show(scene)
    gallery.page.evaluate(COUNT_CALLS)
    return gallery


def calls(gallery, name):
    return gallery.page.evaluate(f"window.calls.{name}")


def sent(gallery, kind):
    # The socket keeps its order, so once a ping has come round, so has all that was sent before it.
    pings = gallery.said.count(["ping"])
    gallery.page.evaluate("window.dispatchEvent(new Event('online'))")
    gallery.phone.room.until(
        lambda: gallery.page.title() and gallery.said.count(["ping"]) > pings, lambda: gallery.said
    )
    return [message[1:] for message in gallery.said if message[0] == kind]


def tell_moment(gallery, kind):
    moment = {"is": "moment", "kind": kind, "streak": 3}
    slots = message_of("black_or_red", narrow=True, touch=True, language="en")["slots"]
    gallery.tell(slots=list({*slots, "moment"}), values={"moment": moment})


@pytest.mark.parametrize("kind", ["miss", "right", "win"])
@pytest.mark.parametrize("wish", ["reduce", "no-preference"])
def test_each_moment_moves_unless_motion_is_not_wanted_and_never_covers_a_button(room, kind, wish):
    gallery = showing(room, "black_or_red", reduced_motion=wish)
    gallery.page.evaluate(HOLD_ANIMATIONS)
    tell_moment(gallery, kind)
    assert bool(calls(gallery, "animate")) == (wish == "no-preference")
    gallery.phone.tap("Red")
    assert len(sent(gallery, "tap")) == 1


def test_a_tap_shows_before_the_server_answers(room):
    gallery = showing(room, "black_or_red")
    gallery.phone.tap("Red")
    assert gallery.page.locator("[data-pending]").all_text_contents() == ["Red"]
    gallery.tell()
    assert gallery.page.locator("[data-pending]").count() == 0


def test_sound_starts_with_a_tap_wakes_with_the_phone_and_its_switch_is_remembered(room):
    gallery = showing(room, "black_or_red")
    tell_moment(gallery, "miss")
    assert calls(gallery, "start") == 0
    gallery.phone.tap("Red")
    assert calls(gallery, "start") == 1
    tell_moment(gallery, "miss")
    assert calls(gallery, "start") == 3
    gallery.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert calls(gallery, "resume") == 2
    gallery.phone.tap("Sound")
    tell_moment(gallery, "win")
    assert calls(gallery, "start") == 3
    assert gallery.page.evaluate("localStorage['/sound']") == "off"


def test_enter_and_escape_belong_to_an_input_method_while_it_composes(room):
    gallery = showing(room, "guest_watching")
    for key in ("Enter", "Escape"):
        gallery.page.dispatch_event("#answer", "keydown", {"key": key, "isComposing": True})
    assert not sent(gallery, "tap") and not sent(gallery, "answer") and not sent(gallery, "key")
    gallery.page.keyboard.press("Escape")
    assert len(sent(gallery, "tap")) == 1


def test_the_box_is_large_enough_not_to_be_zoomed_on_and_stays_above_the_keyboard(room):
    gallery = showing(room, "guest_watching")
    assert gallery.page.evaluate("parseFloat(getComputedStyle(document.querySelector('#answer')).fontSize)") >= 16
    assert "user-scalable" not in gallery.page.content() and "maximum-scale" not in gallery.page.content()
    gallery.page.evaluate("""() => {
      Object.defineProperties(visualViewport, { offsetTop: { value: 200 }, height: { value: 240 } });
      visualViewport.dispatchEvent(new Event("resize"));
    }""")
    box = gallery.page.locator("#question").bounding_box()
    assert box["y"] >= 200 and box["y"] + box["height"] <= 440


def test_tab_moves_the_focus_and_enter_then_presses_that_button(room):
    gallery = showing(room, "black_or_red", size=(1280, 720))
    for key in ("Tab", "Tab", "Enter"):
        gallery.page.keyboard.press(key)
    assert [action for action, _ in sent(gallery, "tap")] == ["play('red')"] and not sent(gallery, "key")


def test_a_table_keeps_the_phone_awake_where_it_can(room):
    gallery = showing(room, "black_or_red")
    gallery.page.evaluate("""() => {
      window.held = 0;
      const request = async () => (window.held++, { release: () => window.held-- });
      Object.defineProperty(navigator, "wakeLock", { value: { request } });
    }""")
    gallery.tell(awake=False)
    gallery.tell(awake=True)
    assert gallery.page.evaluate("window.held") == 1
    gallery.tell(awake=False)
    assert gallery.page.evaluate("window.held") == 0


def test_a_socket_that_never_opens_gets_advice_and_scripts_that_never_run_are_admitted(room):
    phone = room.phone("about:blank")
    url = room.server().url
    phone.page.route_web_socket("**/socket", lambda socket: socket.close())
    phone.page.goto(url)
    phone.wait(r"Try another browser. Or open http://\S+\.local:\d+")
    phone.page.route("**/main.js", lambda route: route.abort())
    phone.page.reload()
    phone.page.get_by_text("The page has not started").wait_for()


def test_a_browser_that_is_too_old_is_told_so(room):
    phone = room.phone("about:blank")
    phone.page.add_init_script("delete window.HTMLDialogElement")
    phone.page.goto(room.server().url + "/t/KQ7P/screen")
    phone.page.get_by_text("this browser may be too old").wait_for()
    assert not phone.heard


def test_a_night_is_brought_out_again_when_the_page_comes_back_and_the_host_has_gone(room):
    gallery = showing(room, "guest_night")
    gallery.page.route_web_socket("**/socket", lambda socket: socket.close())
    gallery.page.reload()
    gallery.phone.wait("(?s)Your night, Cy.*yours to keep")


def test_on_plain_http_a_silent_film_keeps_the_phone_awake_in_sums(room):
    gallery = Gallery(room, room.server().url.replace("127.0.0.1", NAME), (360, 640))
    gallery.show("sums")
    assert not gallery.page.evaluate("'wakeLock' in navigator")
    gallery.page.wait_for_function("() => document.querySelector('#awake')?.currentTime > 0")
    gallery.tell(awake=False)
    assert gallery.page.evaluate("document.querySelector('#awake').paused")


def test_the_page_is_not_for_translators_and_leaves_a_phones_music_playing(room):
    gallery = showing(room, "black_or_red")
    gallery.page.evaluate("navigator.audioSession = {}")
    gallery.phone.tap("Red")
    assert gallery.page.evaluate("[document.documentElement.translate, navigator.audioSession.type]") == [
        False,
        "ambient",
    ]


def test_each_refusal_is_announced_and_a_copy_that_fails_is_not_called_done(room):
    gallery = showing(room, "black_or_red")
    announced = []
    for refusals in (1, 2):
        gallery.tell(refusals=refusals)
        announced.append(
            gallery.page.locator("[aria-live]").evaluate_all("(all) => all.map((each) => each.textContent)")
        )
    assert announced[0] != announced[1]
    gallery.page.evaluate("() => { document.execCommand = () => false }")
    gallery.tell(copy="a line")
    assert "Copied" not in gallery.phone.text and gallery.page.locator("#offline").inner_text()
