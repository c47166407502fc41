// Draws the sample picture, a banking app's receipt, for those with no photo to hand.

import { now, word, written } from "./demo.js";

export async function sampleReceipt() {
  const canvas = new OffscreenCanvas(480, 320);
  const pen = canvas.getContext("2d");
  const write = (text, y, font, colour) => {
    Object.assign(pen, { font: `${font} sans-serif`, fillStyle: colour, textAlign: "center" });
    pen.fillText(text, 240, y);
  };
  pen.fillStyle = "#f1f7f2";
  pen.fillRect(0, 0, 480, 320);
  pen.fillStyle = "#2c8a4b";
  pen.arc(240, 105, 52, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { strokeStyle: "#fff", lineWidth: 9, lineCap: "round", lineJoin: "round" });
  pen.stroke(new Path2D("m217 106 16 16 31-33"));
  write(word("receipt"), 215, "bold 34px", "#17212b");
  write(written(now(), { dateStyle: "long", timeStyle: "short" }), 258, "22px", "#5b6875");
  return new File([await canvas.convertToBlob()], "receipt.png", { type: "image/png" });
}
