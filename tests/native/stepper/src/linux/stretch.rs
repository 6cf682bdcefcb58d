//! How far the tracee may run between two stops, and what must be looked at first.
//!
//! A stop costs as much as 50,000 instructions. So only an instruction that may branch is stepped alone. The others
//! run in stretches, each of which ends before an instruction whose address needs a register that it has changed.

use super::tracee::Tracee;
use iced_x86::{
    CpuidFeature, Decoder, DecoderOptions, FlowControl, Instruction, InstructionInfo,
    InstructionInfoFactory, Mnemonic, OpAccess, OpKind, Register,
};
use std::collections::BTreeSet;

/// A value that could show in the time that an instruction takes.
#[derive(Clone, Copy)]
pub enum Operand {
    Register(Register),
    Memory(Instruction),
}

#[derive(Clone, Copy)]
pub struct Watch {
    pub instruction: u64,
    pub kind: &'static str,
    pub operand: Operand,
}

#[derive(Default)]
pub struct Stretch {
    /// Each is read at the start.
    pub watches: Vec<Watch>,
    /// The address of the next stop, and the byte there. `None` for one instruction that may branch.
    pub end: Option<(u64, u8)>,
    pub instructions: u64,
    pub features: BTreeSet<CpuidFeature>,
}

impl Stretch {
    /// From where the tracee stands.
    pub fn decode(tracee: &Tracee) -> Self {
        let mut stretch = Self::default();
        let (mut changed, mut watched) = (BTreeSet::new(), BTreeSet::new());
        let mut factory = InstructionInfoFactory::new();
        let mut address = tracee.registers.rip;
        loop {
            let mut bytes = [0; 15];
            tracee.read(address, &mut bytes);
            let instruction = Decoder::with_ip(64, &bytes, address, DecoderOptions::NONE).decode();
            assert!(!instruction.is_invalid(), "no instruction at {address:#x}");
            let info = factory.info(&instruction);
            let (operands, next) = (timed_operands(&instruction, info), successor(&instruction));

            let is_unknown = |(_, operand): &(_, Operand)| match operand {
                Operand::Register(register) => changed.contains(&register.full_register()),
                Operand::Memory(_) => true,
            };
            if stretch.instructions > 0 && (next.is_none() || operands.iter().any(is_unknown)) {
                return Self { end: Some((address, bytes[0])), ..stretch };
            }
            stretch.instructions += 1;
            stretch.features.extend(instruction.cpuid_features());
            for (kind, operand) in operands {
                if !matches!(operand, Operand::Register(register) if !watched.insert(register)) {
                    stretch.watches.push(Watch { instruction: address, kind, operand });
                }
            }
            changed.extend(changed_registers(&instruction, info));
            let Some(next) = next else { return stretch };
            address = next;
        }
    }
}

/// The next instruction, if no data has a say in it.
fn successor(instruction: &Instruction) -> Option<u64> {
    if instruction.is_call_near() || instruction.is_jmp_short_or_near() {
        return Some(instruction.near_branch_target());
    }
    // A repeated comparison ends where its data says.
    let is_loop = instruction.is_string_instruction() && instruction.rflags_modified() != 0;
    (instruction.flow_control() == FlowControl::Next && !is_loop).then(|| instruction.next_ip())
}

fn timed_operands(it: &Instruction, info: &InstructionInfo) -> Vec<(&'static str, Operand)> {
    use Mnemonic::*;
    let mut addressing: Vec<_> =
        info.used_memory().iter().flat_map(|memory| [memory.base(), memory.index()]).collect();
    // A prefetch has an address, but no access that the list above would show.
    let names_memory =
        it.op_kinds().any(|kind| kind == OpKind::Memory) && !matches!(it.mnemonic(), Lea | Nop);
    if names_memory {
        addressing.extend([it.memory_base(), it.memory_index()]);
        if matches!(it.mnemonic(), Bt | Btc | Btr | Bts) {
            addressing.push(it.op1_register());
        }
    }
    if it.is_string_instruction() && (it.has_rep_prefix() || it.has_repne_prefix()) {
        addressing.push(Register::RCX);
    }
    let has_vector_mask = matches!(
        it.mnemonic(),
        Vmaskmovps | Vmaskmovpd | Vpmaskmovd | Vpmaskmovq | Maskmovdqu | Vmaskmovdqu
    );
    assert!(!has_vector_mask, "a vector masks the addresses of {:?}", it.code());
    // AVX2's gather has its mask in a vector.
    if it.is_vsib() && !it.has_op_mask() {
        addressing.push(it.op2_register());
    }
    addressing.retain(|register| register.is_gpr() || register.is_vector_register());

    let of = |kind| move |register| (kind, Operand::Register(register));
    let mut operands: Vec<_> = addressing.into_iter().map(of("address")).collect();
    // Memory that is masked off need not be touched.
    if names_memory && it.has_op_mask() {
        operands.push(of("mask")(it.op_mask()));
    }
    if matches!(it.mnemonic(), Div | Idiv) {
        let read = info.used_registers().iter().filter(|used| used.access() != OpAccess::Write);
        let general = read.map(|used| used.register()).filter(|register| register.is_gpr());
        operands.extend(general.map(of("division")));
        operands.extend(names_memory.then_some(("division", Operand::Memory(*it))));
    }
    operands
}

/// Adding a constant is no change here: two runs agree on the sum just if they agreed before.
fn changed_registers(it: &Instruction, info: &InstructionInfo) -> Vec<Register> {
    let adds_constant = it.op0_register().is_gpr64()
        && matches!(it.mnemonic(), Mnemonic::Add | Mnemonic::Sub)
        && matches!(it.op1_kind(), OpKind::Immediate8to64 | OpKind::Immediate32to64);
    let moves_stack = it.stack_pointer_increment() != 0 && it.op0_register() != Register::RSP;
    let written = info.used_registers().iter().filter(|used| {
        !adds_constant && !matches!(used.access(), OpAccess::Read | OpAccess::CondRead)
    });
    let registers = written.map(|used| used.register().full_register());
    registers.filter(|&register| !(moves_stack && register == Register::RSP)).collect()
}

impl Operand {
    pub fn value(&self, tracee: &Tracee) -> u64 {
        match self {
            Self::Register(register) => tracee.value(*register),
            Self::Memory(instruction) => {
                let address = instruction.virtual_address(0, 0, |it, _, _| Some(tracee.value(it)));
                let mut bytes = [0; 8];
                tracee.read(address.unwrap(), &mut bytes[..instruction.memory_size().size()]);
                u64::from_le_bytes(bytes)
            }
        }
    }
}
