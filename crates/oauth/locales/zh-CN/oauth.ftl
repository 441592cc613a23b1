visit = 请在浏览器中确认登录。如果浏览器没有打开，请访问：
back-to-terminal = didcall 已收到结果。请关闭此页面，回到终端。

needs-login = { $url } 需要登录。请在终端运行 `{ $command }`，然后重试。
needs-key-or-login = { $url } 返回 401。如果它使用 API 密钥，请检查对应的请求头。如果它使用 OAuth，请在终端运行 `{ $command }`，然后重试。
login-ended = { $url } 的登录已失效。请在终端运行 `{ $command }`，然后重试。
needs-scope = { $url } 需要更多权限才能执行此操作。请在终端运行 `{ $command }`，然后重试。
scope-not-granted = 登录时已申请了 { $url } 要求的全部权限（{ $scopes }），但它仍说权限不足。请检查此账号的权限。
too-many-logins = 多次登录后 { $url } 仍然拒绝请求。请检查它是否接受自己的授权服务器签发的令牌。
no-login-needed = { $url } 不要求登录，也没有指明授权服务器。请检查 URL。
not-revoked = { $url } 的登录已从本机删除，但 { $issuer } 没有确认撤销。请到该网站的账号设置中撤销。

unreachable = 登录需要访问 { $url }。{ $error }
cannot-save = 无法修改 { $folder } 中的登录信息：{ $error }
cannot-listen = 无法在端口 { $port } 上等待浏览器：{ $error }。请用 --port 换一个端口。
browser-never-returned = 浏览器在 { $time } 内没有返回。如果浏览器在另一台机器上，请用 --port 指定端口并转发它。

not-a-web-url = { $source } 给出的地址不是普通的 http(s) URL，didcall 已停止。服务器的 OAuth 元数据需要修正。
steers-to-plain-http = { $source } 指向未加密的 { $url }，didcall 已停止。服务器的 OAuth 元数据必须使用 https。
steers-inward = { $source } 指向你本机或内网的 { $url }，didcall 已停止。服务器的 OAuth 元数据必须写它的公网地址。
unencrypted = 在 { $url } 登录会以明文经过网络。请改用 https。
resource-mismatch = { $url } 索要的是另一个服务器 { $resource } 的令牌，didcall 已停止。如果你信任那个服务器，请直接使用它的 URL。
no-issuer-metadata = 授权服务器 { $url } 没有发布元数据。请检查 MCP 服务器设置中的 `authorization_servers`。
issuer-mismatch = { $url } 的元数据属于 { $issuer }，didcall 已停止。服务器必须准确写出它的签发方。
no-pkce = { $issuer } 的 `code_challenge_methods_supported` 中没有 MCP 要求的 S256。它的元数据需要修正。
no-browser-login = { $issuer } 不提供浏览器登录。请使用 --client-credentials。
no-registration = { $issuer } 不允许客户端自行注册。请先在那里注册一个客户端，再传入 --client-id。
registration-refused = { $issuer } 拒绝注册 didcall（{ $reason }）。请先在那里注册一个客户端，再传入 --client-id。如果服务器使用 API 密钥，请用 --header。
no-client = 这种登录方式需要 --client-id。
bad-key = 客户端密钥不是 PKCS #8 格式的 P-256 或 RSA 密钥。请用 `openssl pkcs8 -topk8 -nocrypt` 转换。
wrong-iss = 浏览器带回的结果中，`iss` 不是 { $issuer }，因此 didcall 没有使用它。
denied = { $issuer } 没有批准登录：{ $reason }
token-refused = { $issuer } 没有签发令牌（{ $reason }）。
