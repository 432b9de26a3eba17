"""`python -m spectral_from_scratch` is the `spectral-from-scratch` command."""

from .cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
