"""`python -m kanly` is the `kanly` command."""

from kanly.infra.cli import main

main()
