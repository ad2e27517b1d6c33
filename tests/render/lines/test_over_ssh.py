"""Plain lines over real SSH, at tables that are shared with the other renderers."""

import asyncio
import re

import pytest

from tests.real import LEFT, PATIENCE, RIGHT, Page, hosting, new_key, run
from tests.render.lines.readers import NOT_WORDS, Listener
from tests.rig import DUMP, GUESS


async def listener(host, name, command, **options):
    connection = await host.connect(name, new_key())
    process = await connection.create_process(host.invited(command), encoding=None, **options)
    return Listener(process.stdout, process.stdin)


@pytest.mark.parametrize("term", [None, pytest.param("xterm", marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", [DUMP, pytest.param(GUESS, marks=pytest.mark.slow)])
async def test_a_table_is_shared_to_the_end_with_someone_who_sees_cells(tmp_path, game, term):
    with hosting(tmp_path) as host:
        ann = await host.guest("Ann", new_key())
        await ann.wait("With friends")
        code = (await ann.press(RIGHT * (game == GUESS) + "n", r"with the code +(\w{4})"))[1]
        bo = await listener(host, "Bo", f"plain {code}", term_type=term)
        await bo.hear("Waiting for Ann to start")
        bo.type("chat good luck")
        await ann.wait("Bo› good luck")
        await ann.press("\r", "h Hint")

        async def play_by_words():
            turn = r"Your turn|\. You hold|Black or red\?|Pass, or risk"
            while "win" not in (await bo.hear(f"{turn}|(Ann|Bo) wins?"))[0]:
                await bo.say("hint", "An empty line plays it")
                bo.type("")

        await asyncio.gather(ann.follow_hints(), play_by_words())
        await bo.say("scoreboard", "Result")
        assert re.search("Ann( drew and kept| dumped|: (red|black))", bo.heard)
        assert "Traceback" not in host.log


async def test_a_browser_and_plain_lines_each_read_their_own_language_at_one_table(tmp_path):
    with hosting(tmp_path, "--web-port", 0) as host:
        ann = await listener(host, "Ann", "plain", env={"LANG": "es_ES.UTF-8"})
        await ann.say("2", "Negro o Rojo .elegido")
        code = (await ann.say("n", r"mesa (\w{4})"))[1]
        french = {"Accept-Language": "ja,fr-CH;q=0.9,en;q=0.8"}
        bo = await Page.open(host.link, table=code, additional_headers=french)
        await bo.wait('"asks"')
        await bo.send("answer", bo.state["question"]["asks"], "Bo")
        await ann.hear("Bo")
        await ann.say("start", "(?i)¿negro o rojo")
        await ann.say("rojo", "acierto|fallo")
        await bo.wait("Ann.: rouge")


@pytest.mark.parametrize("terminal", ["-T", "-tt"])
async def test_openssh_plays_from_a_pipe_with_or_without_a_terminal(tmp_path, terminal):
    with hosting(tmp_path) as host:
        ssh = [terminal if word == "-t" else word for word in host.ssh("PubkeyAuthentication=no", "LogLevel=ERROR")]
        process = await asyncio.create_subprocess_exec(
            *ssh,
            "Ann@127.0.0.1",
            "plain",
            host.invited(GUESS),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
        )
        said, _ = await asyncio.wait_for(process.communicate(b"red\nblack\nquit\n"), PATIENCE)
        assert process.returncode == 0
        assert len(re.findall(": (right|a miss)", said.decode())) == 2
        assert not NOT_WORDS.search(said.decode())


async def test_the_end_of_piped_input_ends_the_session_once_it_has_been_played(tmp_path):
    with hosting(tmp_path) as host:
        async with host.connect("Ann", new_key()) as connection:
            played = await connection.run(host.invited(f"plain {DUMP}"), input="draw\nkeep\ndraw\n", timeout=PATIENCE)
        assert played.exit_status == 0 and played.stdout.count(". You hold") == 2
        async with host.connect("Bo", new_key()) as connection:
            refused = await connection.run(DUMP, timeout=PATIENCE)
        assert refused.exit_status == 1 and "plain after the host" in refused.stderr


async def far_terminal(host, name, command):
    """They have no key."""
    guest = await host.guest(name, None, f"plain {command}", size=(80, 200))
    await guest.wait("(?m)^> ")
    return guest


async def test_with_no_key_the_code_is_said_once_and_a_line_can_be_edited_and_recalled(tmp_path):
    with hosting(tmp_path) as host:
        ann = await far_terminal(host, "Ann", DUMP)
        await ann.press("hint\r", "An empty line plays it")
        # Up recalls the hint, and does not play it. The arrow comes in two pieces.
        ann.send("\x1b")
        await ann.press("[A\r", "> hint\\s+(?s:.*)> hint")
        await ann.press(f"junk words\x17\x17drw{LEFT}a\r", r"\. You hold")
        assert ann.text.count("gets your seat back") == 1 and "[A" not in ann.text and "junk" not in ann.text


async def test_news_does_not_break_a_half_typed_line(tmp_path):
    with hosting(tmp_path) as host:
        ann = await host.guest("Ann", new_key())
        await ann.wait("With friends")
        code = (await ann.press("n", r"with the code +(\w{4})"))[1]
        bo = await host.guest("Bo", None, f"plain {code}", size=(80, 200))
        await bo.wait("Waiting for Ann")
        await bo.press("chat go", "chat go")
        await ann.press("c", "Say:")
        await ann.press("hello\r", "› hello")
        await bo.wait(r"(?m)^Ann: hello\.\s+(> )?chat go")
        bo.send("od\r")
        await ann.wait("Bo› good")


async def test_with_no_terminal_a_line_on_anothers_turn_is_answered_at_once_and_never_becomes_a_guess(tmp_path):
    with hosting(tmp_path) as host:
        ann = await listener(host, "Ann", "plain")
        await ann.say("two", "Black or Red .chosen")
        code = (await ann.say("n", r"with the code (\w{4})"))[1]
        bo = await listener(host, "Bo", f"plain {code}")
        await ann.hear("Bo sat down")
        await ann.say("start", r"Black or red\?")
        await bo.hear("Ann's turn")
        await bo.say("red", "You say red|too late")
        await bo.say("who", "Ann and Bo")
        await bo.say("skip", "cannot be done just now")


async def test_what_was_missed_is_told_before_the_prompt(tmp_path):
    with hosting(tmp_path) as host:
        ann, key = await listener(host, "Ann", "plain"), new_key()
        code = (await ann.say("n", r"with the code (\w{4})"))[1]
        async with host.connect("Bo", key) as connection:
            await connection.create_process(host.invited(f"plain {code}"))
            await ann.hear("Bo sat down")
            await ann.say("start", "Your turn")
        await ann.hear("Bo is away")
        ann.type("draw")
        await ann.say("keep", "Bo")
        await ann.say("chat over to you", "over to you")
        process = await (await host.connect("Bo", key)).create_process(f"plain {code}", encoding=None)
        bo = Listener(process.stdout, process.stdin)
        await bo.hear("Your turn")
        assert "Since you left" in bo.heard


async def test_a_script_with_no_key_plays_again_under_its_own_name_and_a_late_reader_gets_every_answer(tmp_path):
    with hosting(tmp_path, patch="import tui.serve.ssh.session as it; it._GOODBYE_SECONDS = 0") as host:
        for _ in range(2):
            async with host.connect("Ann") as connection:
                script = "red\n" + "score\n" * 100
                process = await connection.create_process(host.invited(f"plain {GUESS}"), input=script, window=256)
                said, _ = await process.communicate()
                assert len(re.findall(r"Ann( 2)? \d+, Otto \d+", said)) == 100 and process.exit_status == 0
    assert "red" not in run("players", "--data", tmp_path).stdout
