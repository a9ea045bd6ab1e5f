"""Play recorded from another engine: single steps (`cases`) and whole games (`games`), run through real commands."""
