title = The provider refuses so many tools
about = The request offers more tools than the provider allows, often 128, so it was refused whole.
remedy = Switch off servers or tools, or load them on demand.
message = The host offered { $count } tools{ $servers ->
        [0] {""}
       *[other] {" "}({ $shares })
    }, which is more than { $model } takes: { $error }
fix = Switch off servers or single tools in the host until the count is within the limit, or have the host load tools on demand.
