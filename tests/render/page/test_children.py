"""Children in a real browser: the voice, a tablet, and a class of thirty."""

import io
import json
import re

import numpy
import pytest
import zxingcpp
from PIL import Image

from tests.real import DOWN, PATIENCE, free_ports, run
from tests.render.page.gallery import Gallery
from tests.render.page.phones import NAME, Phone
from tests.render.page.test_party import address_on, see

pytestmark = pytest.mark.slow

# It records the calls, and an utterance lasts until the test ends it.
FAKE_VOICE = """(() => {
  const speaker = Object.assign(new EventTarget(), {
    calls: [], voices: [], speaking: null,
    getVoices: () => speaker.voices,
    speak(utterance) {
      if (!utterance.text) return speaker.calls.push("primed");
      speaker.calls.push(speaker.speaking ? "OVER ITSELF" : `${utterance.voice.name}: ${utterance.text}`);
      speaker.speaking = utterance;
    },
    cancel() { speaker.end() },
    end() { const was = speaker.speaking; speaker.speaking = null; was?.onend() },
    load() {
      speaker.voices = [
        { name: "French", lang: "fr-FR", localService: true },
        { name: "cloud", lang: "en-US", localService: false },
        { name: "local", lang: "en-GB", localService: true },
      ];
      speaker.dispatchEvent(new Event("voiceschanged"));
    },
  });
  Object.defineProperty(window, "speechSynthesis", { value: speaker });
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
})()"""
# One hand after another, by hints, as fast as the page allows.
DO_SUMS = """(hands) => {
  const until = async (find) => { while (!find()) await new Promise((go) => setTimeout(go, 20)); return find() };
  const button = (name) => document.querySelector(`#actions [aria-label=${name}]:enabled`);
  window.done = (async () => {
    for (let stars = 1; stars <= hands; stars++) {
      (await until(() => button("Hint"))).click();
      (await until(() => document.querySelector("[aria-label=Check].pointed"))).click();
      await until(() => document.querySelector(".stars").innerText.includes(`${stars} of 10`));
    }
    window.isDone = true;
  })();
}"""


def do_sums(phone, hands):
    phone.wait("0 of 10 stars")
    phone.page.evaluate(DO_SUMS, hands)
    phone.wait(f"{hands} of 10 stars")


def hands_done(folder):
    rows = map(json.loads, run("progress", "--all", "--json", "--data", folder).stdout.splitlines())
    return {row["player"]: row["hands"] for row in rows if row["hands"]}


def test_the_voice_waits_for_a_tap_and_for_voices_never_speaks_over_itself_and_has_a_switch(room):
    gallery = Gallery(room, room.server().url, (360, 640), script=FAKE_VOICE, reduced_motion="reduce")
    page = gallery.page

    def say(words, **more):
        gallery.tell(values={"speech": {"is": "speech", "words": words, **more}})

    def calls():
        return page.evaluate("speechSynthesis.calls.splice(0)")

    gallery.show("sums")
    say("Find nine.")
    gallery.phone.tap("Hint")
    assert calls() == ["primed"] and not gallery.phone.button("Say it again").count()
    gallery.tell()
    page.evaluate("speechSynthesis.load()")
    assert calls() == ["local: Find nine."] and not gallery.faults()

    say("Find nine.")
    say("Four.", again="Find nine.")
    gallery.phone.tap("Say it again")
    assert calls() == ["local: Four.", "local: Find nine."]

    say("Well done!", is_heard_out=True)
    say("It is Ann's turn.")
    say("It is your turn.")
    assert calls() == ["local: Well done!"]
    page.evaluate("speechSynthesis.end()")
    assert calls() == ["local: It is your turn."]

    gallery.phone.tap("Sound")
    say("Five.")
    assert calls() == [] and not page.evaluate("speechSynthesis.speaking")
    gallery.phone.tap("Sound")
    assert calls() == ["local: Five."]


def test_only_the_link_opens_a_tablet_whose_children_share_the_keyboards_progress(room):
    port = free_ports(1)[0]
    flags = ("--host", "127.0.0.1", "--web-port", port, "--pace", "instant", "--data", room.folder)
    screen = room.terminal("sums", "--player", "Mia", *flags)
    url = address_on(room, screen)
    room.phone(url.partition("#")[0]).wait("Scan the code")
    room.phone(url.partition("#")[0] + "#BBBB-2222").wait("Scan the code")

    tablet = room.phone(url, size=(768, 1024))
    do_sums(tablet, 2)
    assert "#" not in tablet.page.url and "[Lobby]" not in tablet.text
    tablet.page.keyboard.press("Escape")
    tablet.page.keyboard.press("q")
    tablet.tap("Who", "Who is playing")
    tablet.tap("Someone new")
    tablet.answer("The child's name", "Leo", "0 of 10 stars")
    do_sums(tablet, 1)
    tablet.page.reload()
    tablet.wait("(?s)Leo.*1 of 10 stars")

    screen.send("q")
    assert screen.ended() == 0 and hands_done(room.folder) == {"Mia": 2, "Leo": 1}
    assert address_on(room, room.terminal("sums", "--player", "Mia", *flags)) == url
    tablet.wait_gone("Trying again")
    tablet.tap("Who", "Who is playing")
    tablet.tap(re.compile("Mia"), "(?s)Mia.*0 of 10 stars")


def test_the_lobby_puts_sums_on_a_tablet(room):
    screen = room.terminal("--host", "127.0.0.1", "--data", room.folder)
    see(room, screen, "With a child")
    see(room, screen, "child's name:", DOWN * 2 + "\r")
    see(room, screen, "On a tablet", "Mia\r")
    see(room, screen, "Start[?]", DOWN * 4 + "\r")
    screen.send("y")
    room.phone(address_on(room, screen)).wait("(?s)Mia.*0 of 10 stars")


def test_thirty_children_scan_their_cards_and_do_sums_at_once_from_one_address(room):
    # Loopback is exempt from the limits on one address, and a school's router is not.
    patch = "import tui.session.gate as gate, tui.serve.web.door as door\n"
    host = room.server(patch=patch + "gate.is_loopback = door.is_loopback = lambda address: False")
    names = [f"Child {letter}{other}" for letter in "ABCDEF" for other in "aeiou"]
    cards = room.folder / "cards.html"
    run("players", "add", *names, "--cards", cards, "--url", host.url, "--data", room.folder, check=True)

    printed = room.phone(cards.as_uri(), size=(1400, 1400), touch=False).page
    urls = {}
    for card in printed.locator("article").all():
        picture = numpy.array(Image.open(io.BytesIO(card.screenshot())).convert("L"))
        (code,) = zxingcpp.read_barcodes(picture)
        urls[card.locator("h2").inner_text()] = code.text
    assert list(urls) == names

    tablets = {name: room.phone("about:blank", reduced_motion="reduce") for name in names}
    for name, tablet in tablets.items():
        tablet.page.evaluate("(url) => { location.href = url }", urls[name])
    wanted = {name: 2 + number % 7 for number, name in enumerate(names)}
    for name, tablet in tablets.items():
        tablet.page.get_by_text(name).wait_for(timeout=4 * PATIENCE * 1000)
    for name, tablet in tablets.items():
        tablet.page.evaluate(DO_SUMS, wanted[name])
    for tablet in tablets.values():
        tablet.page.wait_for_function("() => window.isDone", timeout=4 * PATIENCE * 1000)
    assert hands_done(room.folder) == wanted and "Traceback" not in host.log


def test_the_next_card_ends_the_last_in_any_tab_and_none_is_kept(room):
    host = room.server()
    added = run("players", "add", "Mia", "Leo", "Kim", "--json", "--data", room.folder).stdout.splitlines()
    links = {card["name"]: f"{host.url}/sums#{card['code']}" for card in map(json.loads, added)}
    first = room.phone(links["Mia"])
    for name in ["Leo", "Mia"] * 4:
        first.wait("0 of 10 stars")
        first.page.locator(".held").first.tap()
        first.page.goto(links[name].replace("127.0.0.1", NAME))
        first.wait(name)
        first.page.evaluate("window.skew += 1000")
    second = Phone(room, first.page.context, links["Kim"].replace("127.0.0.1", NAME))
    second.wait("Kim")
    first.wait("Scan your card")
    second.page.close()
    first.page.reload()
    first.wait("Scan your card")
    first.second_tab().wait("Scan your card")
    assert not first.page.locator("button").count()
    first.page.goto(host.url.replace("127.0.0.1", NAME))
    first.wait("Invitation or code")


def test_a_saved_link_works_after_a_sibling_has_played(room):
    flags = ("--host", "127.0.0.1", "--web-port", free_ports(1)[0], "--data", room.folder)
    screen = room.terminal("sums", "--player", "Mia", *flags)
    tablet = room.phone(url := address_on(room, screen))
    tablet.tap("Who", "Who is playing")
    tablet.tap("Someone new")
    tablet.answer("The child's name", "Leo", "0 of 10 stars")
    screen.send("q")
    screen.ended()
    address_on(room, room.terminal("sums", *flags))
    room.phone(url).wait("Mia")


def test_a_voice_that_is_online_is_sent_no_name(room):
    script = FAKE_VOICE.replace('"en-GB", localService: true', '"de-DE", localService: true')
    gallery = Gallery(room, room.server().url, (360, 640), script=script, reduced_motion="reduce")
    gallery.page.evaluate("speechSynthesis.load()")
    gallery.show("learner_to_draw")
    gallery.page.locator("#starter").tap()
    gallery.phone.tap("Say it again")
    said = [call for call in gallery.page.evaluate("speechSynthesis.calls") if call != "primed"]
    assert said and all(call.startswith("cloud: ") and "Mia" not in call for call in said)


def test_a_childs_card_leaves_a_parents_own_code_alone_and_the_next_card_changes_the_child(room):
    host = room.server()
    added = run("players", "add", "Mia", "Leo", "--json", "--data", room.folder).stdout.splitlines()
    phone = room.phone(host.link, "Ann")
    home = phone.page.url
    for child in map(json.loads, added):
        phone.page.goto(f"{home}sums#{child['code']}")
        phone.page.get_by_text(child["name"]).wait_for()
    phone.page.goto(home)
    phone.wait(r"(?s)Ann.*\[Play]")


def test_a_child_is_asked_for_one_tap_and_then_hears_a_plain_voice_of_their_country(room):
    voices = """speechSynthesis.voices = [
      { name: "Albert", lang: "en-US", localService: true }, { name: "far", lang: "en-IN", localService: true },
      { name: "android", lang: "en_US", localService: true }];
    Object.defineProperty(navigator, "language", { value: "en-US" });
    speechSynthesis.dispatchEvent(new Event("voiceschanged"))"""
    gallery = Gallery(room, room.server().url, (360, 640), script=FAKE_VOICE, reduced_motion="reduce")
    gallery.show("sums")
    gallery.page.evaluate(voices)
    gallery.tell(values={"speech": {"is": "speech", "words": "Find nine."}})
    gallery.page.locator("#starter").tap()
    room.until(lambda: "android: Find nine." in gallery.page.evaluate("speechSynthesis.calls"), lambda: "no voice")
