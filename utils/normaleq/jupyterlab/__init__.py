"""What the course adds to Jupyter's server. The rest of the extension is JavaScript."""

import zmq
from jupyter_server.serverapp import ServerApp


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Encrypt what passes between the server and its kernels, unless the user has a policy."""
    if zmq.has("curve") and "transport_encryption" not in str(server.config):
        server.kernel_manager.transport_encryption = "auto"
