import asyncio
import json
import re
import socket
from contextlib import suppress

import aiohttp
import pytest
from aiohttp import web
from msgspec.structs import replace

from mazetrace import load_maze
from mazetrace.protocol import messages as m
from mazetrace.protocol.run_mirror import RunMirror
from mazetrace.search.catalog import ALGORITHMS
from mazetrace.specs.recipe import Recipe
from mazetrace.web import site
from mazetrace.web.audience import Audience
from mazetrace.web.follower import Follower
from mazetrace.web.scene import Form, Scene
from tests.processes import as_release, restartable_port, run_here, wait_until
from tests.web.gateway import Gateway, join, paused_run, views_until, with_session


@pytest.fixture(scope="module")
def gateway(lasting_service):
    started = Gateway(lasting_service.control)
    yield started
    started.stop()


def test_the_address_has_a_code_of_its_own(gateway, lasting_service):
    code = re.fullmatch(r"http://127\.0\.0\.1:\d+/(\w{8})", gateway.address)[1]
    assert code not in f"{lasting_service.control} {lasting_service.view}"


def test_every_search_is_shown_and_nothing_past_the_playhead(gateway, lasting_service):
    async def talk(session):
        async with join(session, gateway.address) as browser:
            for step, name in enumerate(ALGORITHMS, 2):
                paused_run(lasting_service.client(), load_maze("perfect"), name, step=step)
                [panel] = (await views_until(browser, f"Step {step}"))[-1]["panels"]
                assert panel["heading"].startswith(ALGORITHMS[name].info.title)
                assert (panel["solved"], bool(panel["sentence"])) == (None, True)

    with_session(talk)


def test_the_gateway_keeps_a_view_link_and_a_view_tells_nothing_of_later_steps(service):
    paused_run(service.client(), load_maze("loops"), "queue", step=9)
    follower = Follower(service.control)
    wait_until(lambda: follower.showing.step == 9 and follower.showing.mirror.has_every_step)
    follower.stop()
    assert follower._link == service.view

    whole = follower.showing.mirror
    so_far = replace(whole.state.searches[0], length=9, outcome=None)
    short = RunMirror(whole.maze, replace(whole.state, searches=(so_far,)))
    short.replays[0].extend(whole.replays[0].trace.batch(0, 9))
    scenes = [Scene(follower.showing._replace(mirror=mirror)) for mirror in (whole, short)]
    assert len({scene.view(Form(False, False)) for scene in scenes}) == 1


def test_a_browser_that_is_slow_skips_frames_and_holds_nobody_up(gateway, lasting_service):
    client = lasting_service.client()
    run = paused_run(client, load_maze("loops"), "queue", step=101)

    async def talk(session):
        async with join(session, gateway.address) as quick:
            await views_until(quick, "Step 101")
            async with join(session, gateway.address) as slow:
                first = await slow.receive_bytes()
                for step in range(102, 107):
                    client.ask(m.Seek(run, step), m.RunState)
                    await views_until(quick, f"Step {step}")
                await slow.send_json({"drawn": True})
                return [json.loads(first), *await views_until(slow, "Step 106")]

    assert [view["status"] for view in with_session(talk)] == ["Step 101", "Step 106"]


def test_a_big_maze_is_sent_as_an_overview(gateway, lasting_service):
    client = lasting_service.client()
    paused_run(client, client.generate(Recipe(1201, 1201, seed=1))[0], "queue", step=777)

    async def talk(session):
        async with join(session, gateway.address) as browser:
            return (await views_until(browser, "Step 777"))[-1]["panels"][0]["picture"]

    picture = with_session(talk)
    assert (picture["svg"], picture["scale"], picture["rows"]) == ("", 0.5, 1201)


def test_wrong_codes_wait_while_the_right_one_gets_in(gateway):
    base, code = gateway.address.rsplit("/", 1)

    async def talk(session):
        paths = ["", "wrong", "wrong/live", f"{code}x", "page/page.js", "%ff"]
        wrong = [asyncio.ensure_future(session.get(f"{base}/{path}")) for path in paths]
        right = await session.get(f"{base}/{code.upper()}/")
        assert right.status == 200
        assert "default-src 'none'" in right.headers["Content-Security-Policy"]
        assert f" {base.replace('http', 'ws')} " in right.headers["Content-Security-Policy"]
        replies = await asyncio.gather(*wrong)
        assert {reply.status for reply in replies} == {404}
        assert 'name="viewport"' in await replies[1].text()

    with_session(talk)


def test_another_sites_page_is_refused(gateway):
    async def talk(session):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await join(session, gateway.address, origin="http://elsewhere.example")
        await (
            await join(session, gateway.address, origin=gateway.address.rsplit("/", 1)[0])
        ).close()

    with_session(talk)


@pytest.mark.parametrize(
    "said",
    [["x" * 1_000], ["[1]"], ['{"cell": [-1, 0]}'], ["{}"] * 1_000],
    ids=lambda said: said[0][:9],
)
def test_a_browser_that_says_too_much_or_nonsense_is_cut_off(gateway, said):
    async def talk(session):
        async with join(session, gateway.address) as browser:
            with suppress(ConnectionError):
                for text in said:
                    await browser.send_str(text)
            # After a longer wait, the gateway would close it merely for its silence.
            async with asyncio.timeout(site._SILENCE_SECONDS / 2):
                async for _ in browser:
                    pass
            was_cut_off = browser.closed  # Leaving the block would close it from this side.
        async with join(session, gateway.address) as another:
            return was_cut_off, json.loads(await another.receive_bytes())["type"]

    assert with_session(talk) == (True, "view")


def test_connections_are_bounded_and_a_wrong_code_is_held_back(lasting_service, monkeypatch):
    monkeypatch.setattr(site, "MAX_STRANGERS", 2)
    monkeypatch.setattr(site, "WRONG_CODE_SECONDS", 3_600)
    follower = Follower(lasting_service.view)

    async def talk(session):
        served = site.Site(Audience(follower), "code", "", max_browsers=1)
        await served.runner.setup()
        await web.TCPSite(served.runner, "127.0.0.1", 0).start()
        host, port = served.runner.addresses[0]
        closing = asyncio.create_task(served.keep_closing_strangers())
        async with join(session, f"http://{host}:{port}/code"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await join(session, f"http://{host}:{port}/code")
            strangers = [await asyncio.open_connection(host, port) for _ in range(3)]
            for _, writer in strangers:
                writer.write(b"GET /wrong HTTP/1.1\r\nHost: a\r\n\r\n")
            reads = [asyncio.create_task(reader.read()) for reader, _ in strangers]
            [ended, *_], _ = await asyncio.wait(reads, return_when=asyncio.FIRST_COMPLETED)
            assert ended.exception() or ended.result() == b""
        closing.cancel()
        await served.runner.cleanup()

    try:
        with_session(talk)
    finally:
        follower.stop()


def test_mistakes_on_the_command_line_are_named(lasting_service, tmp_path):
    (tmp_path / "code").write_text("short")
    link = ["--connect", lasting_service.view]
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for options, cause in [
            ([], "give --connect"),
            ([*link, "--listen", "127.0.0.1"], "needs a port"),
            ([*link, "--listen", f"127.0.0.1:{taken.getsockname()[1]}"], "cannot listen on"),
            ([*link, "--code-file", tmp_path / "code"], "does not hold a code"),
            ([*link, "--listen", "127.0.0.1:0", "--advertise", "a b"], "--advertise takes"),
        ]:
            done = run_here("mazetrace-web", *options)
            assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


def test_it_names_a_service_of_another_release(start_service, tmp_path):
    first = start_service(port=restartable_port())
    gateway = Gateway(first.view)
    try:
        first.kill()
        start_service(port=first.view.port, env=as_release("0.1.0", tmp_path))
        assert any(line.strip().endswith(b"update the service") for line in gateway.process.stdout)
    finally:
        gateway.stop()
