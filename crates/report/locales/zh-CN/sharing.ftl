left-out = [已省略]

masked-name = { $name } 的值
masked-key = API 密钥或令牌
masked-url-password = URL 中的密码
masked-scheme = Bearer 或 Basic 凭据
masked-private-key = 私钥
