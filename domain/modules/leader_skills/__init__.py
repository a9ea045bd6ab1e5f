"""Leader Skills (SKILL-1 to SKILL-72): who has which, when it works, and then the skills, by where they act."""

from kanly.domain.engine.modules import optional_module

SKILLED = optional_module("leader_skills", "Leader Skills", "One leader of each faction has a skill.").id
