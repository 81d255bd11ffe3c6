import { useRef, useState } from "preact/hooks";
import { type Camera, type Frame, fitted, holding, inSight, kept, showsAll, toMap } from "./camera";
import { type Box, centre, type Point } from "./plan";

/** A camera that follows `interest` until the person moves it. While `still`, it follows nothing. */
export function useCamera(bounds: Box, frame: Frame, interest: Point, still: boolean) {
  const [chosen, choose] = useState<Camera>();
  const latest = useRef<Camera>(fitted(bounds, frame, interest));
  if (!still) {
    latest.current = chosen ? kept(chosen, bounds, frame) : fitted(bounds, frame, interest);
  }

  // Several pointer events can come between two renders, and each builds on the last.
  const set = (camera: Camera) => {
    latest.current = kept(camera, bounds, frame);
    choose(latest.current);
  };
  const shift = (from: Point, pixel: Point, factor: number) => {
    const held = toMap(latest.current, frame, from);
    set(holding(latest.current, bounds, frame, { held, pixel, factor }));
  };
  const middle = { x: frame.width / 2, y: frame.height / 2 };
  const whole = showsAll(latest.current, bounds, frame);
  return {
    camera: latest.current,
    whole,
    shift,
    zoom: (factor: number) => shift(middle, middle, factor),
    fit: () => (whole ? choose(undefined) : shift(middle, middle, 0)),
    bring(box: Box) {
      if (!inSight(latest.current, frame, box)) set({ ...latest.current, ...centre(box) });
    },
  };
}
