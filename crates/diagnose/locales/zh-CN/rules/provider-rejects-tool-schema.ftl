title = 服务商拒绝了某个工具的 schema
about = 每家服务商只接受 JSON Schema 的某个子集，一个工具超出范围，整个请求就会失败。若 schema 本身有明显错误（例如数组没有 items，或 required 里的名称不是属性），责任在服务器；否则应由宿主来适配。
remedy = 修改服务商指出的关键字，或关闭该工具。宿主应当针对每家服务商适配 schema。
message = 服务商因为 { $tool } 的 schema 拒绝了整个请求：{ $error }
fix = 让宿主针对该服务商删除或改写那个关键字，或直接修改 { $tool } 的 schema。改好之前可先关闭该工具。
fix-faulty = 修正 { $server } 上 { $tool } 的 schema：每个数组都要有 items，required 里只能写已定义的属性。改好之前可先关闭该工具。
message-unnamed = 服务商因为某个工具的 schema 拒绝了整个请求，但没有说明是哪一个：{ $error }
fix-unnamed = 每次关闭一半工具来找出它，再修改服务商指出的关键字。
