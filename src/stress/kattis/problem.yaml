name: The Game
source: After POJ 1101
validation: default
validator_flags: case_sensitive
limits:
  memory: 256
