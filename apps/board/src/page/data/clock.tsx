import { type ComponentChildren, createContext, type VNode } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";

const Now = createContext(0);

/** Ticks each second by the store's clock, which on a server may differ from the browser's. */
export function ClockProvider(props: { storeTime: string | undefined; children: ComponentChildren }): VNode {
  const { storeTime, children } = props;
  const lead = useMemo(() => (storeTime === undefined ? 0 : Date.parse(storeTime) - Date.now()), [storeTime]);
  const [, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return <Now.Provider value={Date.now() + lead}>{children}</Now.Provider>;
}

export function useNow(): number {
  return useContext(Now);
}
