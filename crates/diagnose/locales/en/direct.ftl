standing-in = With didcall standing in for the host: { $message }
fix = { $fix }
