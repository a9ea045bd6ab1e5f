"""Why a step went as it did, and where a piece has been."""
