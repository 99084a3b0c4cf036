import pytest

from tests.gui.driver import Driver


@pytest.fixture
def open_window(qtbot):
    drivers = []

    def open_(*args, **settings):
        drivers.append(Driver(qtbot, *args, **settings))
        return drivers[-1]

    yield open_
    for driver in drivers:
        driver.close()


@pytest.fixture
def gui(open_window):
    return open_window("loops")
