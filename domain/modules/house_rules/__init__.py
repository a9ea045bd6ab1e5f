"""House rules: table options that no publisher wrote, each a module of its own."""
