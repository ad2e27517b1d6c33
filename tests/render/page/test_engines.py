"""One whole game in WebKit and one in Firefox, each through its WebDriver."""

import os
import re
import subprocess

import pytest
from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.real import MOST_KEYS, PATIENCE, hosting, needed
from tests.render.page.gallery import FAULTS

pytestmark = pytest.mark.slow


@pytest.fixture
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = needed("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(needed("geckodriver"))) as driver:
        yield driver


@pytest.fixture
def webkit():
    service_path = needed("WebKitWebDriver")
    with subprocess.Popen([needed("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as screen:
        try:
            display = {"DISPLAY": f":{int(screen.stdout.readline())}"}
            service = webdriver.WebKitGTKService(service_path, env=os.environ | display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.mark.parametrize("engine", ["webkit", "firefox"])
def test_a_whole_game_is_played_and_drawn_with_no_fault(engine, request, tmp_path):
    driver = request.getfixturevalue(engine)
    driver.set_window_size(520, 800)
    passing = (NoSuchElementException, StaleElementReferenceException)
    wait = WebDriverWait(driver, PATIENCE, poll_frequency=0.01, ignored_exceptions=passing)

    def text():
        return driver.execute_script("return document.querySelector('#app').innerText")

    def click(name):
        # The clock moves on, so that no click is taken for half of a double tap.
        driver.execute_script("window.skew = (window.skew ?? 0) + 1000; performance.now = () => window.skew")
        path = f"//button[not(@disabled)][starts-with(normalize-space(), '{name}')]"
        wait.until(lambda _: driver.find_element(By.XPATH, path).click() or True, name)

    with hosting(tmp_path, "--web-port", 0) as host:
        driver.get(host.link)
        wait.until(lambda _: driver.find_element(By.ID, "answer")).send_keys("Ann", Keys.ENTER)
        click("Play")
        click("Draw")
        wait.until(lambda _: "you drew" in text())
        wait.until(lambda _: driver.execute_script("return !document.getAnimations().length"))
        assert driver.execute_script(f"return (\n{FAULTS})()") == []
        for _ in range(MOST_KEYS):
            before = text()
            if "Rematch" in before:
                break
            main = wait.until(lambda _: driver.find_element(By.CSS_SELECTOR, "#actions .main:enabled"))
            click(main.text if re.search("plays it|Scoreboard|Deal", before) else "Hint")
            wait.until(lambda _, before=before: text() != before, before)
        assert re.search("(Ann|Otto) wins", text())
