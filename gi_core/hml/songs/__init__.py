"""From a recording to syllables, which are symbols at the scale that a person hears, and back to sound."""
