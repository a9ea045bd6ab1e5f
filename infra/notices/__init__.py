"""Notices: telling people by Web Push, chat or email that a game needs them."""
