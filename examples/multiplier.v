// A shift-and-add multiplier, which stops as soon as no bit of the key is left. So `done` leaks.
// multiplier.aag is the result of the Yosys command in docs/hyper.md.
module multiplier #(parameter WIDTH = 4, parameter EARLY_EXIT = 1) (
  input clk, input start, input [WIDTH-1:0] key, input [WIDTH-1:0] data,
  output reg done = 0, output reg [WIDTH-1:0] product = 0
);
  reg [WIDTH-1:0] factor = 0, addend = 0;
  reg [$clog2(WIDTH):0] remaining = 0;
  reg busy = 0;

  always @(posedge clk) begin
    done <= 0;
    if (!busy) begin
      if (start) begin
        factor <= key;
        addend <= data;
        product <= 0;
        remaining <= WIDTH;
        busy <= 1;
      end
    end else if (EARLY_EXIT ? factor == 0 : remaining == 0) begin
      busy <= 0;
      done <= 1;
    end else begin
      if (factor[0]) product <= product + addend;
      factor <= factor >> 1;
      addend <= addend << 1;
      remaining <= remaining - 1;
    end
  end
endmodule
