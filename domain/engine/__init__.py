"""The machinery every rule runs on: events, frames, prompts, hooks and chance. It knows no Dune."""
