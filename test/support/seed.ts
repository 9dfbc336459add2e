import fc from "fast-check";

// Property tests repeat exactly; set YD_TEST_SEED to explore other cases.
fc.configureGlobal({ seed: Number(process.env.YD_TEST_SEED ?? 1) });
