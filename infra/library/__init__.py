"""What is behind `import kanly`: a front on the one engine, with no rules of its own."""
