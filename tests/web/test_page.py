"""The page, in a real browser, beside real SSH guests."""

import json
import re
import subprocess

import psutil
import pytest

from tests.real import ROOT, free_ports, hosting, new_key
from tests.rig import DUMP, GUESS
from tests.web.conftest import needed

pytestmark = pytest.mark.slow

_SMALLEST = """() => ({
  target: Math.min(...[...document.querySelectorAll("button, input")]
    .filter((each) => each.checkVisibility({visibilityProperty: true}))
    .flatMap((each) => [each.offsetWidth, each.offsetHeight])),
  text: Math.min(...[...document.querySelectorAll("#grid span, button, p, input")]
    .map((each) => parseFloat(getComputedStyle(each).fontSize))),
  spills: [...document.querySelectorAll("#buttons button, #stage")]
    .some((each) => each.scrollWidth > each.clientWidth + 1 || each.scrollHeight > each.clientHeight + 1),
})"""


def at_a_table(room, game="Dump the Black", **options):
    host = room.server()
    phone = room.phone(host.url, "Ann", **options)
    if game != "Dump the Black":
        phone.tap(game, "play Black or Red")
    phone.tap("Play", r"\[Hint]")
    return host, phone


def ssh(room, host, name, *command, options=()):
    return room.terminal(f"{name}@127.0.0.1", *command, command=host.ssh(*options))


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_phone_and_an_ssh_guest_play_a_whole_game_and_share_the_standings(room, game):
    host = room.server()
    phone = room.phone(host.url, "Ann")
    phone.tap("New table", "Join with the code")
    if game == GUESS:
        phone.choose("Game", "Black or Red")
    guest = ssh(room, host, "bo", phone.wait(r"/t/(\w{4})")[1])
    guest.wait("Waiting for Ann")
    phone.tap("Chat")
    phone.answer("Say", "<img src=x> [/b] 山田", r"<img src=x>")
    guest.wait(re.escape("Ann› <img src=x> [/b]"))
    assert phone.page.locator("img").count() == 0
    phone.tap("Start", "(round|turn 1|table)")
    room.follow_hints(phone, guest)
    phone.tap("History", r"\[Standings]")
    phone.tap("Standings", r"(?s)(Ann|bo) +1.*(Ann|bo) +1")


@pytest.mark.parametrize("size", [(360, 640), (360, 560), (390, 844), (640, 360)])
def test_targets_are_44_pixels_and_text_is_15(room, size):
    _, phone = at_a_table(room, size=size)
    for name, then in (("Draw", "you drew"), ("Lobby", r"\[Sums]"), ("Sums", r"\[Check]"), ("Progress", r"\[Level]")):
        phone.tap(name, then)
        smallest = phone.page.evaluate(_SMALLEST)
        assert smallest["target"] >= 44 and smallest["text"] >= 15 and not smallest["spills"], (name, smallest)


def test_a_double_tap_is_one_move(room):
    _, phone = at_a_table(room, "Black or Red")
    # The page's clock stands still, so the second tap is quick however slow this machine is.
    phone.page.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now + window.skew }")
    phone.tap("Black", "51 cards left|Ann said black")
    phone.button("Black").tap()
    phone.tap("Red", "Ann said red")
    assert list(map(str, room.stored_game().moves)) == ["black", "red"]


def test_turning_typing_a_reload_and_a_restart_all_keep_the_seat(room):
    host, phone = at_a_table(room)
    drew = phone.tap("Draw", r"you drew \w+.")[0]
    phone.page.set_viewport_size({"width": 640, "height": 360})
    room.until(lambda: len(phone.text.splitlines()[0]) > 40, lambda: phone.text)
    phone.wait(drew)

    phone.choose("Chat", "Say")
    phone.page.set_viewport_size({"width": 640, "height": 130})
    phone.answer("Say", "hello", "hello")
    phone.page.set_viewport_size({"width": 360, "height": 640})
    assert "Too small" not in "".join(phone.heard)

    phone.page.reload()
    phone.wait(drew)
    host.process.kill()
    phone.wait("Offline")
    host.process.wait()
    room.server(port=host.url.rpartition(":")[2])
    phone.wait_gone("Offline")
    phone.tap("Keep", r"\[Draw]")


def test_a_socket_that_dies_in_silence_is_replaced_on_waking(room):
    _, phone = at_a_table(room)
    with phone.page.expect_websocket():
        # The old socket can no longer send, as after a sleep.
        phone.page.evaluate("""() => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function (text) { if (this !== (window.dead ??= this)) send.call(this, text) };
          document.dispatchEvent(new Event("visibilitychange"));
        }""")
    phone.wait_gone("Offline")
    phone.tap("Draw", "you drew")


def test_a_second_tab_takes_over_and_the_first_waits_to_be_asked(room):
    host, first = at_a_table(room)
    second = first.second_tab()
    second.tap("Draw", "you drew")
    first.wait("playing in another tab")
    second.tap("Keep", r"\[Draw]")
    assert host.log.count("joined") == 2
    first.tap("Play here", r"\[Draw]")
    second.wait("playing in another tab")


def test_a_keyboard_works_as_over_ssh_and_a_held_key_counts_once(room):
    host = room.server()
    laptop = room.phone(host.url, size=(1280, 720), touch=False)
    laptop.wait("Your name")
    keys = laptop.page.keyboard
    keys.type("Ann\n")
    laptop.wait("Press enter to play")
    keys.press("ArrowRight")
    keys.press("Enter")
    laptop.wait("black or red")
    for _ in range(5):
        keys.down("b")
    keys.up("b")
    keys.type("cgood luck")
    room.until(lambda: laptop.page.input_value("#answer") == "good luck", lambda: laptop.page.input_value("#answer"))
    keys.press("Enter")
    laptop.wait("Ann› good luck")
    assert laptop.find("51 cards left")


@pytest.mark.parametrize(
    ("early", "steps", "wanted"),
    [
        ("nGo", [{"text": "Go"}, "od"], "Good"),
        ("nGo", [{"text": "Ann"}, "od", {"text": "Go"}], "Good"),
        ("nGo", [{"text": "Ann"}, {"text": "Go"}, "od"], "Good"),
        ("n", [{"text": "Ann"}, "Bo"], "Bo"),
    ],
)
def test_keys_typed_before_the_box_is_up_are_kept_and_replace_a_suggestion(room, early, steps, wanted):
    laptop = room.phone(room.server().url, "Ann", size=(1280, 720), touch=False)
    sockets, questions = [], {}

    def hold_questions(socket):
        def pass_on(frame):
            if question := (news := json.loads(frame)).pop("question", None):
                questions[question["text"]] = question
            socket.send(json.dumps(news))

        sockets.append(socket)
        socket.connect_to_server().on_message(pass_on)

    def held(text):
        return room.until(lambda: laptop.text and questions.get(text), lambda: questions)

    laptop.page.route_web_socket("**/socket", hold_questions)
    laptop.page.reload()
    laptop.wait("Press enter to play")
    keys = laptop.page.keyboard
    keys.press("m")
    laptop.wait_gone("Press enter to play")
    keys.type(early[0])
    held("Ann")
    keys.type(early[1:])
    for at, step in enumerate(steps):
        if isinstance(step, str):
            keys.type(step)
        else:
            sockets[-1].send(json.dumps({"question": held(step["text"]), "problem": f"step {at}"}))
            room.until(lambda at=at: laptop.page.text_content("#problem") == f"step {at}", lambda: laptop.text)
    assert laptop.page.input_value("#answer") == wanted


def test_a_screen_reader_gets_the_prompt_the_last_move_the_cards_and_the_buttons(room):
    _, phone = at_a_table(room)
    phone.tap("Draw", "you drew")
    heard = phone.page.locator("body").aria_snapshot()
    assert len(re.findall(r'button "\w+ of (clubs|diamonds|hearts|spades)', heard)) == 6
    assert 'button "Keep"' in heard and not re.search("[─│━┃░]", heard)
    live = phone.page.locator("[aria-live]").all_text_contents()
    assert re.match(r"Ann, you drew \w+ of", live[0]) and live[1] == "Ann drew a card"


def test_the_password_is_asked_for_once_and_again_when_it_changes(room):
    (password := room.folder / "password").write_text("open sesame\n")
    host = room.server("--password-file", password, patch="import tui.serve.limits as l; l.WRONG_GUESS_SECONDS = 0")
    phone = room.phone(host.url)
    phone.answer("Password", "sesame", "That is wrong")
    phone.answer("Password", "open sesame")
    phone.answer("Your name", "Ann", r"\[Play]")
    phone.page.reload()
    phone.wait(r"\[Play]")
    assert "sesame" not in phone.page.evaluate("JSON.stringify(localStorage)")

    host.process.kill()
    host.process.wait()
    password.write_text("another\n")
    room.server("--password-file", password, port=host.url.rpartition(":")[2])
    phone.answer("Password", "another", r"(?s)Ann.*\[Play]")


def test_with_keys_only_a_browser_gets_in_by_a_link_and_only_while_that_key_is_listed(room):
    key, keys = new_key(), room.folder / "keys"
    key.write_private_key(private := room.folder / "key")
    private.chmod(0o600)
    keys.write_bytes(key.export_public_key())
    host = room.server("--authorized-keys", keys)
    phone = room.phone(host.url)
    phone.wait("only its own people")
    guest = ssh(room, host, "ann", options=[f"IdentityFile={private}", "IdentitiesOnly=yes"])
    guest.wait("Quit")
    guest.press("m", "Link a device")
    phone.answer("Link code", guest.press("l", r"code is +(\S+)")[1], r"(?s)ann.*\[Play]")
    phone.page.reload()
    phone.wait(r"\[Play]")

    host.process.kill()
    host.process.wait()
    keys.write_bytes(new_key().export_public_key())
    room.server("--authorized-keys", keys, port=host.url.rpartition(":")[2])
    phone.wait("only its own people")


def test_the_docs_proxy_serves_it_over_https_under_a_prefix(room):
    outer, inner = free_ports(2)
    folder, url = room.folder, f"https://cards.test:{outer}/cards"
    host = room.server("--url", url, port=inner)
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/browsers.md").read_text(), re.DOTALL)[1]
    site = site.replace("443", f"127.0.0.1:{outer}").replace(":8080", f":{inner}").replace("/etc/ssl", str(folder))
    certificate = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN=cards.test -keyout {folder}/cards.key -out {folder}/cards.pem"
    )
    subprocess.run(["openssl", *certificate.split()], check=True, capture_output=True)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}"
    )
    nginx = room.enter_context(subprocess.Popen([needed("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]))
    room.callback(nginx.kill)
    room.until((folder / "pid").exists, lambda: "nginx did not start")

    phone = room.phone(f"{host.url}/", "Ann")
    phone.tap("New table", r"\[Add bot]")
    assert re.fullmatch(f"{url}/t/\\w{{4}}", phone.page.url)
    phone.page.reload()
    phone.tap("Add bot", "Otto")


def test_without_the_flag_serve_opens_no_new_port(tmp_path):
    with hosting(tmp_path) as host:
        listening = psutil.Process(host.process.pid).net_connections()
        assert [each.laddr.port for each in listening] == [host.port] and host.url is None
