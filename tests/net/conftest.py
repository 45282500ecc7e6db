from tests.net.network import net_fixture  # noqa: F401
