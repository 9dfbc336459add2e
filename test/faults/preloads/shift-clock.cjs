// Sets this process's clock off by SHIFT_MS.
const { now } = Date;
Date.now = () => now() + Number(process.env.SHIFT_MS);
