title = 访问被禁止
about = 服务器返回 403，重试也没有成功。可能是令牌缺少权限范围，也可能是被网关或防火墙拦下。
remedy = 带上所需的权限范围重新授权，或向网关的管理者申请访问。
message = { $server } 返回 403 Forbidden。{ $error }
message-scope = { $server } 返回 403，因为令牌缺少权限范围 { $scope }。
fix = 给宿主使用的账号或令牌授予该服务器和该工具的访问权限。
fix-scope = 重新登录，并同时申请 { $scope }。刷新令牌不会增加权限范围。
fix-gateway = 返回的是网页，说明它来自网关或防火墙。请让其管理者放行这个客户端。
