// !exists asks whether a record of that name and class exists,
// so a !cast can have a fallback.

class Schedule<int cycles> { int Cycles = cycles; }

def DefaultSchedule : Schedule<1>;
def Schedule_div : Schedule<20>;
// Add Schedule_mul here, and MUL picks it up.

class Instruction<string mnemonic> {
  defvar wanted = "Schedule_" # mnemonic;
  Schedule Timing = !if(!exists<Schedule>(wanted),
                        !cast<Schedule>(wanted),
                        DefaultSchedule);
  int Latency = Timing.Cycles;
}

def DIV : Instruction<"div">;
def MUL : Instruction<"mul">;
