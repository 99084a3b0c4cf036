from collections.abc import Sequence

from _mazetrace_clash import put_our_shared_first

put_our_shared_first()


def main(argv: Sequence[str] | None = None) -> int:
    from solver_service.main import main as serve

    return serve(argv)


if __name__ == "__main__":
    raise SystemExit(main())
