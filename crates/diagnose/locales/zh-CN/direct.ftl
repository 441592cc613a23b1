standing-in = 本次由 didcall 充当宿主：{ $message }
fix = { $fix }
