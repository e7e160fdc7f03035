from hypothesis import HealthCheck, settings

# Seeded, so that a run repeats; and untimed, so that a busy machine fails nothing.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
