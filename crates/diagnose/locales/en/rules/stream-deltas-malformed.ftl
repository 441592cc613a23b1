title = The provider's stream breaks its own format
about = The provider gave distinct calls one index or none, moved a call to another index, repeated its arguments, or announced a call that never came. It is left alone if the host's call came out right all the same.
remedy = Upgrade the provider or the gateway, or turn off streaming or parallel calls.
message = The stream from { $model } { $flaw ->
        [index-shared] gave distinct calls the same index
        [index-missing] gave its calls no index
        [index-changed] moved a call to another index
       *[arguments-repeated] sent a call's arguments twice
    }, and the host then got { $tool } wrong.
message-announced = The reply from { $model } announces a call ({ $reason }), but holds none. The provider's parser lost it.
fix = Upgrade the model server or the gateway. Until then, turn off streaming or set parallel_tool_calls to false.
