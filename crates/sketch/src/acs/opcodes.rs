//! The opcodes that the assembler knows, by ZDoom's names.

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Byte,
    /// A byte in the compact format, and a word in the others.
    Small,
    /// Two bytes in the compact format, and a word in the others.
    Short,
    Word,
    Label,
}

use Operand::{Byte, Label, Short, Small, Word};

const WITH_OPERANDS: &[(&str, u32, &[Operand])] = &[
    ("push", 3, &[Word]),
    ("lspec1", 4, &[Small]),
    ("lspec2", 5, &[Small]),
    ("lspec3", 6, &[Small]),
    ("lspec4", 7, &[Small]),
    ("lspec5", 8, &[Small]),
    ("lspec1direct", 9, &[Small, Word]),
    ("lspec2direct", 10, &[Small, Word, Word]),
    ("lspec3direct", 11, &[Small, Word, Word, Word]),
    ("lspec4direct", 12, &[Small, Word, Word, Word, Word]),
    ("lspec5direct", 13, &[Small, Word, Word, Word, Word, Word]),
    ("assignscriptvar", 25, &[Small]),
    ("assignmapvar", 26, &[Small]),
    ("assignworldvar", 27, &[Small]),
    ("pushscriptvar", 28, &[Small]),
    ("pushmapvar", 29, &[Small]),
    ("pushworldvar", 30, &[Small]),
    ("addscriptvar", 31, &[Small]),
    ("incscriptvar", 46, &[Small]),
    ("incmapvar", 47, &[Small]),
    ("goto", 52, &[Label]),
    ("ifgoto", 53, &[Label]),
    ("delaydirect", 56, &[Word]),
    ("changefloordirect", 66, &[Word, Word]),
    ("ifnotgoto", 79, &[Label]),
    ("casegoto", 84, &[Word, Label]),
    ("pushbyte", 167, &[Byte]),
    ("lspec2directb", 169, &[Byte, Byte, Byte]),
    ("push2bytes", 176, &[Byte, Byte]),
    ("call", 203, &[Small]),
    ("calldiscard", 204, &[Small]),
    ("pushmaparray", 207, &[Small]),
    ("assignmaparray", 208, &[Small]),
    ("pushglobalarray", 235, &[Small]),
    ("assignglobalarray", 236, &[Small]),
    ("lspec5result", 263, &[Small]),
    ("lsmapvar", 313, &[Small]),
    ("callfunc", 351, &[Small, Short]),
    ("pushfunction", 359, &[Small]),
    ("assignscriptarray", 364, &[Small]),
    ("pushscriptarray", 365, &[Small]),
];

const PLAIN: &str = "1 terminate 2 suspend 14 add 15 subtract 16 multiply 17 divide 18 modulus 19 eq 21 lt 54 drop \
    55 delay 57 random 59 thingcount 61 tagwait 63 polywait 65 changefloor 67 changeceiling 69 restart 75 negatelogical \
    78 unaryminus 80 lineside 81 scriptwait 83 clearlinespecial 85 beginprint 86 endprint 87 printstring 88 printnumber \
    90 playercount 92 gameskill 93 timer 95 ambientsound 97 setlinetexture 98 setlineblocking 99 setlinespecial \
    136 fixedmul 143 giveinventory 147 checkinventory 149 spawn 151 spawnspot 157 printfixed 159 morehudmessage \
    160 opthudmessage 161 endhudmessage 194 setfloortrigger 196 getactorx 198 getactorz 205 returnvoid 206 returnval \
    216 dup 220 sin 222 vectorangle 225 tagstring 245 setactorproperty 246 getactorproperty 247 playernumber \
    253 strlen 257 setresultvalue 261 getsectorfloorz 266 changesky 273 printmapchararray 281 getsectorlightlevel \
    283 setactorposition 288 thingcountname 329 replacetextures 352 savestring 356 strcpytomapchrange 360 callstack";

/// A number stands for itself.
pub(super) fn find(name: &str) -> Option<(u32, &'static [Operand])> {
    let words: Vec<_> = PLAIN.split_whitespace().collect();
    let plain = words.chunks(2).find(|pair| pair[1] == name).map_or(name, |pair| pair[0]);
    let listed = WITH_OPERANDS.iter().find(|(known, ..)| *known == name);
    listed.map(|(_, opcode, operands)| (*opcode, *operands)).or_else(|| Some((plain.parse().ok()?, &[][..])))
}
