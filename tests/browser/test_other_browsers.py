"""The site's labs and exercises, in the system's own Firefox and WebKit."""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from glob import glob

import numpy as np
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from numpy.testing import assert_allclose
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from gestures import numpy_fit
from jupyter_lab import PATIENCE, need

# Selenium would otherwise look online for drivers, and report its use.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
IS_WIDE = "return innerWidth > 1200"  # WebKit resizes late, and would move a lab under the pointer


def firefox(stack):
    options = webdriver.FirefoxOptions()
    options.binary_location = need(
        "Firefox", shutil.which("firefox-esr") or shutil.which("firefox")
    )
    options.add_argument("--headless")
    service = webdriver.FirefoxService(need("geckodriver", shutil.which("geckodriver")))
    return stack.enter_context(webdriver.Firefox(options, service))


@contextmanager
def virtual_screen():
    command = [
        need("Xvfb", shutil.which("Xvfb")),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1000x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def webkit(stack):
    driver = need("WebKitWebDriver", shutil.which("WebKitWebDriver"))
    options = webdriver.WebKitGTKOptions()
    found = glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
    options.binary_location = need("WebKit's MiniBrowser", max(found, default=None))
    options.add_argument("--automation")
    env = os.environ | {"DISPLAY": stack.enter_context(virtual_screen())}
    service = webdriver.WebKitGTKService(driver, env=env)
    return stack.enter_context(webdriver.WebKitGTK(options, service))


@pytest.fixture(scope="module", params=[firefox, webkit])
def other_browser(request):
    with ExitStack() as stack:
        driver = request.param(stack)
        driver.set_window_size(1280, 900)
        WebDriverWait(driver, PATIENCE).until(lambda _: driver.execute_script(IS_WIDE))
        yield driver


def reading(lab, name):
    return json.loads(
        lab.find_element(By.CSS_SELECTOR, f"[data-{name}]").get_attribute(f"data-{name}")
    )


def dragged(driver, page, kind, handle, shown):
    """Drag a handle up and to the left. Returns the lab."""
    driver.get(page.as_uri())
    driver.execute_async_script("Promise.resolve(MathJax.startup.promise).then(arguments[0])")
    lab = driver.find_element(By.CSS_SELECTOR, f'[data-lab="{kind}"]')
    driver.execute_script(
        "arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", lab
    )
    before = reading(lab, shown)
    grip = lab.find_element(By.CSS_SELECTOR, handle)

    def is_under_the_pointer(_):  # A new WebKit window ignores the mouse for a while.
        webdriver.ActionChains(driver, duration=0).move_to_element_with_offset(grip, 1, 0).perform()
        webdriver.ActionChains(driver, duration=0).move_to_element(grip).perform()
        return driver.execute_script("return arguments[0].matches(':hover')", grip)

    WebDriverWait(driver, PATIENCE / 4).until(is_under_the_pointer)
    mouse = webdriver.ActionChains(driver, duration=0).click_and_hold()
    mouse.move_by_offset(-10, -15).move_by_offset(-10, -15).release().perform()
    WebDriverWait(driver, PATIENCE / 4).until(lambda _: reading(lab, shown) != before)
    return lab


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("00_start_here", "fit_lab"),
        ("02_cost_function", "cost_lab"),
        ("06_geometry", "projection_lab"),
    ],
)
def test_a_dragged_point_is_refitted_as_numpy_would(site, other_browser, name, kind):
    lab = dragged(other_browser, site / f"{name}.html", kind, '[data-point="1"]', "theta")
    dots = lab.find_elements(By.CSS_SELECTOR, "[data-point]")
    labels = [dot.get_attribute("aria-label").replace("−", "-").split(", ") for dot in dots]
    points = [[float(part.split()[-1]) for part in label] for label in labels]
    assert_allclose(reading(lab, "theta"), numpy_fit(points), rtol=1e-9, atol=1e-12)


def test_a_lifted_point_tilts_the_plane_as_numpy_would(site, other_browser):
    page, dot = site / "05_singular_cases.html", '[data-space] [data-point="1"]'
    lab = dragged(other_browser, page, "plane_lab", dot, "theta")
    height = float(lab.find_element(By.CSS_SELECTOR, dot).get_attribute("aria-label").split()[-1])
    X = np.c_[np.ones(6), range(1, 7), [0, 6, 6, 8, 12, 10]]
    assert_allclose(reading(lab, "theta"), np.linalg.lstsq(X, [3.5, height, 4, 5, 7.5, 8.5])[0])


def test_your_theta_slides_along_its_track(site, other_browser):
    page = site / "05_singular_cases.html"
    lab = dragged(other_browser, page, "singular_lab", '[data-handle="theta"]', "trial")
    first, second = np.subtract(reading(lab, "trial"), reading(lab, "theta"))
    assert first == pytest.approx(-second)
    assert first < -0.3


@contextmanager
def on_a_phone(driver, address):
    """In a frame, because neither browser lets a window be so narrow."""
    driver.get(address.replace("03_derivation", "data"))
    frame = '<iframe style="width: 375px; height: 800px; border: 0" src="%s"></iframe>'
    driver.execute_script("document.body.innerHTML = arguments[0]", frame % address)
    driver.switch_to.frame(0)
    is_typeset = "return Boolean(document.querySelector('mjx-container > svg[style*=natural]'))"
    WebDriverWait(driver, PATIENCE).until(lambda _: driver.execute_script(is_typeset))
    try:
        yield
    finally:
        driver.switch_to.default_content()


def verdict_on(driver, name, typed=None):
    form = driver.find_element(By.CSS_SELECTOR, f'[data-exercise="{name}"]')
    if boxes := form.find_elements(
        By.CSS_SELECTOR, f'[name="letter"][value="{(typed or "?")[0]}"]'
    ):
        boxes[0].click()
    elif typed:
        box = form.find_element(By.CSS_SELECTOR, "input, textarea")
        box.clear()
        box.send_keys(typed)
    form.find_element(By.CSS_SELECTOR, "button").click()
    return WebDriverWait(driver, PATIENCE).until(lambda _: form.get_dom_attribute("data-status"))


def test_each_kind_of_exercise_is_answered_at_a_phones_width(python_site, other_browser):
    driver, address = other_browser, f"{python_site}/03_derivation.html"
    driver.set_script_timeout(PATIENCE)
    with on_a_phone(driver, address):
        assert verdict_on(driver, "gradient_by_hand", "-1; -1,67") == "correct"
        assert verdict_on(driver, "cancel_the_inverse", "d") == "not quite"
        code = "def gradient(X, y, t): return X.T @ (X @ t - y) / len(y)"
        assert verdict_on(driver, "gradient", code) == "correct"
        lab = driver.find_elements(By.CSS_SELECTOR, '[data-lab="derivation_lab"]')[-1]
        lab.find_element(By.CSS_SELECTOR, "[type=text]").send_keys(
            "grad J = X'W(X theta - y)/m", Keys.ENTER
        )
        done = By.CSS_SELECTOR, '[data-exercise="weighted_gradient"][data-status="correct"]'
        WebDriverWait(driver, PATIENCE).until(lambda _: driver.find_elements(*done))
        assert driver.execute_script("return document.documentElement.scrollWidth") <= 375
        driver.execute_script(f"{AXE_SCRIPT}")
        run = "axe.run('form[data-exercise], [data-lab=derivation_lab]').then(arguments[0])"
        assert [fault["id"] for fault in driver.execute_async_script(run)["violations"]] == []
    with on_a_phone(driver, address):
        progress = driver.find_element(By.CSS_SELECTOR, "[data-progress]").text
        assert progress.strip() == "3 of 8 right, 1 to try again"
