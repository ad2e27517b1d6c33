"""Who gets which language, and what no language changes."""

import re
import subprocess
import sys
import zipfile

import pytest

from tests.real import PLAIN, ROOT, environment
from tests.render.lines.readers import piped
from tests.rig import DECK, GUESS, make_app, match, playing
from tui.app.abilities import Abilities
from tui.widgets.letters import large_letters
from tui.words.languages import of_browser, of_environment


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "de_AT.UTF-8"}, "de"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "de_DE", "LC_MESSAGES": "fr_CA"}, "fr"),
        ({"LANG": "de_DE", "LC_MESSAGES": "fr_CA", "LC_ALL": "es_MX"}, "es"),
        ({"LANG": "de_DE", "LANGUAGE": "ca:es"}, "es"),
        ({"LC_ALL": "C", "LANGUAGE": "es"}, "en"),
        ({"LANG": "../../de"}, "en"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(variables, language):
    assert of_environment(variables) == language


@pytest.mark.parametrize(
    ("header", "language"), [("", "en"), ("*", "en"), ("pt-BR, ES-419;q=0.8", "es"), ("en-GB,de;q=0.5", "en")]
)
def test_a_browser_gets_the_first_of_its_languages_that_we_have(header, language):
    assert of_browser(header) == language


def test_settings_come_before_the_flag_and_the_flag_before_the_locale(tmp_path):
    def lobby(*arguments, lines=()):
        return piped(tmp_path, "--plain", *arguments, lines=lines, LANG="de_DE.UTF-8")

    assert "Fünf Rote" in lobby()
    assert "Cinq rouges" in lobby("--lang", "fr")
    assert "Dump the Black" in lobby("--lang", "ja")
    assert "Español" in lobby(lines=["settings", "4", "4", "4"])
    assert "Cinco rojas" in lobby("--lang", "fr")


@pytest.mark.parametrize(("language", "king", "queen"), [("en", "K", "Q"), ("fr", "R", "D"), ("de", "K", "D")])
async def test_court_cards_have_the_languages_own_letters_and_keys_stay(language, king, queen):
    async with playing(make_app(match(bots=["Bo"], deck=DECK), abilities=Abilities(language=language))) as hands:
        assert f"╭{king}♥" in hands.text and f"╭{queen}♦" in hands.text
        assert hands.rows[-1].split()[0] == "d"
        await hands.press("d")
        assert hands.moves == ["draw"]


@pytest.mark.parametrize("words", ["¿Rojo, Iñés?", "¡Sí!", "Cœur, ça, où, Zoë, île", "Größe, Übung"])
def test_large_letters_cover_these_alphabets(words):
    assert all(large_letters(word) for word in words.split(", "))
    assert large_letters("Ü") != large_letters("U")


def test_records_and_other_commands_are_the_same_in_every_locale(tmp_path):
    commands = [("export", 1), ("history", "--json"), ("progress", "--all", "--csv"), ("--help",), ("export", 9)]
    printed = []
    for locale, lines in (("C.UTF-8", ["red", "black"]), ("de_DE.UTF-8", ["rot", "schwarz"])):
        folder = tmp_path / locale
        piped(folder, "play", GUESS, "--seed", 7, "--plain", lines=lines, LANG=locale)
        variables = environment(LANG=locale)
        done = [
            subprocess.run([*PLAIN, *map(str, command), "--data", folder], capture_output=True, env=variables)
            for command in commands
        ]
        printed.append([re.sub(rb"id:\d+", b"", each.stdout + each.stderr) for each in done])
    assert printed[0] == printed[1] and printed[0][0].splitlines()[-2:] == [b"Ann: red", b"Ann: black"]


def test_english_starts_without_loading_a_catalogue_or_babel(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "tui", "--plain", "--data", tmp_path]
    for locale, loads_babel in (("en_GB.UTF-8", False), ("fr_FR.UTF-8", True)):
        done = subprocess.run(command, capture_output=True, encoding="utf-8", input="", env=environment(LANG=locale))
        assert ("babel" in done.stderr) == loads_babel


def test_a_wheel_speaks_spanish_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = "import sys, tui.cli; print(tui.__file__); sys.exit(tui.cli.main())"
    done = subprocess.run(
        [sys.executable, "-c", script, "--plain", "--lang", "es"],
        cwd=tmp_path / "site",
        input="",
        capture_output=True,
        encoding="utf-8",
        env=environment(PYTHONPATH=""),
    )
    assert done.stdout.startswith(str(tmp_path / "site")) and "Cinco rojas" in done.stdout
