"""The page, in a real browser, beside real SSH guests."""

import json
import re
import subprocess
from itertools import combinations

import psutil
import pytest

from tests.real import ROOT, free_ports, hosting, needed, new_key
from tests.rig import DUMP, GUESS

pytestmark = pytest.mark.slow


def at_a_table(room, game="Dump the Black", **options):
    host = room.server()
    phone = room.phone(host.link, "Ann", **options)
    if game != "Dump the Black":
        phone.tap(re.compile(f"^{game}"), "turns each")
    phone.tap(re.compile("^Play"), r"\[Hint]")
    return host, phone


def ssh(room, host, name, *command, options=()):
    return room.terminal(f"{name}@127.0.0.1", *command, host.invitation, command=host.ssh(*options))


@pytest.mark.parametrize("game", [DUMP, GUESS])
def test_a_phone_and_an_ssh_guest_play_a_whole_game_and_share_the_standings(room, game):
    host = room.server()
    phone = room.phone(host.link, "Ann")
    code = phone.open_a_table()
    if game == GUESS:
        phone.choose("Game", "Black or Red")
    guest = ssh(room, host, "bo", code)
    guest.wait("Waiting for Ann")
    phone.choose("Chat")
    phone.answer("Say", "<img src=x> [/b] 山田", r"<img src=x>")
    guest.wait(re.escape("Ann› <img src=x> [/b]"))
    assert phone.page.locator("img").count() == 0
    phone.tap("Start", "(round|turn 1)")
    room.follow_hints(phone, guest)
    phone.tap("History", r"\[Standings]")
    phone.tap("Standings", r"(?s)(Ann|bo)\s+played\s+1.*(Ann|bo)\s+played\s+1")


def test_a_double_tap_on_one_button_is_two_calls_and_on_one_that_has_changed_is_one_move(room):
    _, phone = at_a_table(room)
    # The page's clock stands still, so the second tap is quick however slow this machine is.
    phone.page.evaluate("() => { const now = performance.now() + 1000; performance.now = () => now + window.skew }")
    phone.tap("Draw", "you drew")
    phone.page.locator("button.held").first.tap()
    phone.wait(r"\[Dump]")
    phone.tap("Cancel", r"\[Lobby]")
    phone.button("Lobby").tap()
    phone.tap("Keep", r"\[Draw]")

    phone.tap("Lobby", r"\[Play]")
    phone.tap(re.compile("^Black or Red"), "turns each")
    phone.tap(re.compile("^Play"), r"\[Red]")
    phone.tap("Red", "Ann said red")
    phone.button("Red").tap()
    phone.wait("(?s)Ann: red.*Ann: red|Ann said red")
    room.until(lambda: len(room.stored_game(2).moves) == 2, lambda: phone.text)


def test_turning_a_reload_lost_wifi_and_a_restart_keep_the_place_and_what_is_half_typed(room):
    host, phone = at_a_table(room)
    phone.tap("Draw", "you drew")
    hand = phone.hand
    phone.page.set_viewport_size({"width": 640, "height": 360})
    phone.choose("Chat", "Say")
    phone.page.keyboard.type("good lu")

    def is_as_it_was():
        phone.wait_gone("Offline")
        phone.wait("Say")
        return phone.page.input_value("#answer") == "good lu" and phone.hand == hand

    phone.page.reload()
    assert is_as_it_was()
    phone.page.context.set_offline(True)
    phone.wait("Offline")
    phone.page.context.set_offline(False)
    assert is_as_it_was()
    host.process.kill()
    phone.wait("Offline")
    host.process.wait()
    room.server(port=host.url.rpartition(":")[2])
    assert is_as_it_was()
    phone.page.keyboard.type("ck\n")
    phone.wait("Ann: good luck")
    phone.tap("Keep", r"\[Draw]")


def test_back_is_the_apps_back_until_the_lobby_and_a_reload_stays_on_its_screen(room):
    phone = room.phone(room.server().link, "Ann")
    phone.tap(re.compile("^Learn"), "Practice")
    phone.choose("Help", r"\[Close]")
    phone.page.reload()
    phone.wait(r"\[Close]")
    phone.page.go_back()
    phone.wait(r"\[Back]")
    phone.page.go_back()
    phone.wait(r"\[With friends]")
    phone.tap("More")
    phone.page.go_back()
    phone.page.locator("#menu").wait_for(state="detached")
    phone.page.wait_for_function("() => !history.state.catchesBack")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def value_of(name):
    rank = name.split()[0]
    return int({"ace": 1, "jack": 10, "queen": 10, "king": 10}.get(rank, rank))


def test_sums_are_done_by_touch(room):
    phone = room.phone(room.server().link, "Mia")
    phone.tap(re.compile("^With a child"))
    phone.answer("The child's name", "Leo")
    phone.tap(re.compile("^Sums"), "0 of 10 stars")
    for stars in range(1, 11):
        phone.page.get_by_label("empty place").first.wait_for()
        shown = phone.page.locator(".terms [role=img]").evaluate_all("(all) => all.map((each) => each.ariaLabel)")
        cards = [name for name in shown if " of " in name]
        wanted = sum(value_of(name) * (1 if re.search("spades|clubs", name) else -1) for name in cards)
        choices = combinations(enumerate(phone.hand), len(shown) - len(cards))
        for index, _ in next(choice for choice in choices if sum(value_of(name) for _, name in choice) == wanted):
            phone.page.evaluate("window.skew += 1000")
            phone.page.locator(".held").nth(index).tap()
            phone.page.locator(".held").nth(index).and_(phone.page.locator(".picked")).wait_for()
        phone.tap("Check", f"{stars} of 10 stars")
    phone.wait(r"\[Again]")


def test_a_game_that_the_page_has_never_heard_of_is_played_on_it(room):
    register = "import operator, tests.third_game; tests.third_game.register(operator.setitem)"
    phone = room.phone(room.server(patch=register).link, "Ann")
    phone.tap(re.compile("^High Card"))
    phone.page.get_by_role("button", name="High Card", pressed=True).wait_for()
    phone.tap(re.compile("^Play"), "Ann, turn a card")
    phone.tap("Turn", "Otto turned")
    phone.tap("Scoreboard", r"wins \d+-\d+|share the win")


def test_a_name_and_chat_that_run_from_right_to_left_keep_to_themselves(room):
    phone = room.phone(room.server().link, "דנה")
    phone.open_a_table()
    phone.choose("Chat")
    phone.answer("Say", "שלום 12! 🇫🇷", "שלום")
    isolated = phone.page.locator(".chat bdi").evaluate_all(
        "(all) => all.map((each) => [each.textContent, getComputedStyle(each).direction])"
    )
    assert isolated == [["דנה", "rtl"], ["שלום 12! 🇫🇷", "rtl"]]


def test_a_hidden_tab_does_not_take_the_seat_back(room):
    host, first = at_a_table(room)
    first.page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    first.page.context.set_offline(True)
    first.wait("Offline")
    first.page.context.set_offline(False)
    second = first.second_tab()
    second.tap("Draw", "you drew")
    assert first.find("Offline") and host.log.count("joined") == 2
    first.page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    first.wait("you drew")


def test_a_page_that_was_open_during_an_update_reloads_itself(room):
    host, phone = at_a_table(room)
    phone.tap("Draw", "you drew")
    host.process.kill()
    host.process.wait()
    update = "import tui.serve.web.files as files; files._bodies()['/words.js'] += b'window.updated = true'"
    room.server(port=host.url.rpartition(":")[2], patch=update)
    phone.page.wait_for_function("() => window.updated")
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
    laptop = room.phone(host.link, size=(1280, 720), touch=False)
    laptop.wait("Your name")
    keys = laptop.page.keyboard
    keys.type("Ann\n")
    laptop.wait(r"\[Play]")
    keys.press("ArrowRight")
    keys.press("Enter")
    laptop.wait("black or red")
    for _ in range(5):
        keys.down("b")
    keys.up("b")
    keys.type("cgood luck")
    room.until(lambda: laptop.page.input_value("#answer") == "good luck", lambda: laptop.page.input_value("#answer"))
    keys.press("Enter")
    laptop.wait("Ann: good luck")
    assert list(map(str, room.stored_game().moves)) == ["black"]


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
    laptop = room.phone(room.server().link, "Ann", size=(1280, 720), touch=False)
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
    laptop.wait(r"\[Play]")
    keys = laptop.page.keyboard
    keys.press("m")
    laptop.wait_gone(r"\[Play]")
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
    assert 'button "Keep"' in heard and 'heading "Dump the Black' in heard and 'list "Players"' in heard
    live = phone.page.locator("[aria-live]").all_text_contents()
    assert re.match(r"Ann, you drew \w+ of", live[0]) and live[1] == "Ann drew a card"


def test_the_password_is_asked_for_once_and_again_when_it_changes(room):
    (password := room.folder / "password").write_text("open sesame\n", "utf-8")
    host = room.server("--password-file", password, patch="import tui.core.limits as l; l.WRONG_GUESS_SECONDS = 0")
    room.phone(host.url).wait("Invitation")
    # Only at this address does nothing cross a network.
    (phone := room.phone("about:blank")).page.goto(host.url)
    phone.answer("Password", "sesame", "That is wrong")
    phone.answer("Password", "open sesame")
    phone.answer("Your name", "Ann", r"\[Play]")
    phone.page.reload()
    phone.wait(r"\[Play]")
    assert "sesame" not in phone.page.evaluate("JSON.stringify(localStorage)")

    host.process.kill()
    host.process.wait()
    password.write_text("another\n", "utf-8")
    room.server("--password-file", password, port=host.url.rpartition(":")[2])
    phone.answer("Password", "another", r"(?s)Ann.*\[Play]")


def test_with_keys_only_a_browser_gets_in_by_a_link_and_only_while_that_key_is_listed(room):
    key, keys = new_key(), room.folder / "keys"
    key.write_private_key(private := room.folder / "key")
    private.chmod(0o600)
    keys.write_bytes(key.export_public_key())
    host = room.server("--authorized-keys", keys)
    phone = room.phone(host.link)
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
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/server.md").read_text("utf-8"), re.DOTALL)[1]
    site = site.replace("443", f"127.0.0.1:{outer}").replace(":8080", f":{inner}").replace("/etc/ssl", str(folder))
    certificate = (
        f"req -x509 -newkey rsa:2048 -nodes -subj /CN=cards.test -keyout {folder}/cards.key -out {folder}/cards.pem"
    )
    subprocess.run(["openssl", *certificate.split()], check=True, capture_output=True)
    scratch = "".join(
        f"{kind}_temp_path {folder}/{kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {scratch} {site} }}",
        "utf-8",
    )
    nginx = room.enter_context(subprocess.Popen([needed("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]))
    room.callback(nginx.kill)
    room.until((folder / "pid").exists, lambda: "nginx did not start")

    phone = room.phone(host.link, "Ann")
    phone.open_a_table()
    assert re.fullmatch(f"{url}/t/\\w{{4}}", phone.page.url)
    phone.page.reload()
    phone.tap("Add bot", "Otto")


def test_without_the_flag_serve_opens_no_new_port(tmp_path):
    with hosting(tmp_path) as host:
        listening = psutil.Process(host.process.pid).net_connections()
        assert [each.laddr.port for each in listening] == [host.port] and host.url is None


def test_the_invitation_leaves_the_address_and_a_browser_that_clears_its_storage_is_still_known(room):
    host = room.server()
    phone = room.phone(host.link, "Bo")
    phone.wait(r"Note this code.* \w{4}-\w{4}")
    assert "#" not in phone.page.url
    phone.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    phone.page.reload()
    phone.wait(r"(?s)Bo.*\[Play]")
    assert not phone.find("Note this code")


def test_two_servers_that_take_turns_at_one_address_each_know_the_browser(room):
    (port,) = free_ports(1)
    phone = None
    for folder, name, is_new in (("one", "Bo", True), ("other", "Cy", True), ("one", "Bo", False)):
        with hosting(room.folder / folder, "--web-port", port) as host:
            if phone is None:
                phone = room.phone(host.link)
            elif is_new:
                phone.page.get_by_role("textbox", name="Invitation or code").wait_for()
                phone.answer("Invitation or code", host.invitation)
            if is_new:
                phone.answer("Your name", name)
            phone.page.locator("header").get_by_text(name).wait_for()
            phone.page.context.clear_cookies()
