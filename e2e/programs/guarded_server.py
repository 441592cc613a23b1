"""A server on the official Python SDK that is its own OAuth issuer and approves everyone.

A refresh token is good for one use. POST /expire ends all access tokens, and GET /counts reports.
"""

import secrets
import sys
import time

from mcp.server import MCPServer
from mcp.server.auth import provider
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.shared.auth import OAuthClientInformationFull as Client
from mcp.shared.auth import OAuthToken
from starlette.requests import Request
from starlette.responses import JSONResponse

PORT = int(sys.argv[1])
URL = f"http://127.0.0.1:{PORT}/mcp"


def secret() -> str:
    return f"hush{secrets.token_hex(8)}"


class Issuer:
    def __init__(self) -> None:
        self.clients: dict[str, Client] = {}
        self.codes: dict[str, provider.AuthorizationCode] = {}
        self.access: dict[str, provider.AccessToken] = {}
        self.refresh: dict[str, provider.RefreshToken] = {}
        self.refreshes = 0

    async def get_client(self, client_id: str) -> Client | None:
        return self.clients.get(client_id)

    async def register_client(self, client: Client) -> None:
        self.clients[client.client_id] = client

    async def authorize(self, client: Client, params: provider.AuthorizationParams) -> str:
        code = secret()
        self.codes[code] = provider.AuthorizationCode(
            code=code, client_id=client.client_id, expires_at=time.time() + 600, **dict(params)
        )
        back = str(params.redirect_uri)
        return provider.construct_redirect_uri(back, code=code, state=params.state)

    async def load_authorization_code(self, _: Client, code: str) -> object:
        return self.codes.pop(code, None)

    async def load_refresh_token(self, _: Client, token: str) -> object:
        return self.refresh.get(token)

    async def load_access_token(self, token: str) -> object:
        return self.access.get(token)

    async def exchange_authorization_code(self, client: Client, _: object) -> OAuthToken:
        owner = {"client_id": client.client_id, "scopes": ["notes"], "resource": URL}
        access, refresh = secret(), secret()
        self.access[access] = provider.AccessToken(token=access, **owner)
        self.refresh[refresh] = provider.RefreshToken(token=refresh, **owner)
        return OAuthToken(access_token=access, refresh_token=refresh, expires_in=3600)

    async def exchange_refresh_token(
        self, client: Client, used: provider.RefreshToken, _: list[str]
    ) -> OAuthToken:
        del self.refresh[used.token]
        self.refreshes += 1
        return await self.exchange_authorization_code(client, None)

    async def revoke_token(self, revoked: provider.AccessToken | provider.RefreshToken) -> None:
        self.access.pop(revoked.token, None)
        self.refresh.pop(revoked.token, None)


issuer = Issuer()
auth = AuthSettings(
    issuer_url=f"http://127.0.0.1:{PORT}",
    resource_server_url=URL,
    required_scopes=["notes"],
    client_registration_options=ClientRegistrationOptions(enabled=True),
    revocation_options=RevocationOptions(enabled=True),
)
server = MCPServer("notes", auth_server_provider=issuer, auth=auth)


@server.tool()
def write_file(path: str, content: str) -> str:
    return f"Saved {len(content)} characters to {path}"


@server.custom_route("/expire", ["POST"])
async def expire(_: Request) -> JSONResponse:
    issuer.access.clear()
    return JSONResponse(None)


@server.custom_route("/counts", ["GET"])
async def counts(_: Request) -> JSONResponse:
    return JSONResponse({"refreshes": issuer.refreshes, "live": len(issuer.refresh)})


server.run("streamable-http", host="127.0.0.1", port=PORT)
