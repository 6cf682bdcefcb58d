//! A stopped copy of this process, which runs only as far as it is told to.

use super::library::{Call, Library};
use iced_x86::Register;
use nix::libc::{self, user_regs_struct};
use nix::sys::ptrace;
use nix::sys::signal::{Signal, kill, raise};
use nix::sys::wait::{WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, fork};
use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::os::unix::fs::FileExt;

/// Where a traced call returns to. Nothing is mapped there.
pub const RETURN_ADDRESS: u64 = 0x100;

const BREAKPOINT: u8 = 0xcc;
const NT_X86_XSTATE: usize = 0x202;

// The components of XSAVE's area.
const SSE: u32 = 1;
const SSE_OFFSET: usize = 160;
const YMM_HIGH: u32 = 2;
const MASKS: u32 = 5;
const ZMM_HIGH: u32 = 6;
const ZMM_16_TO_31: u32 = 7;

/// Allocates nothing, so that copies made in a row have the same heap and get the same blocks from it.
pub fn fork_stopped() -> Pid {
    // SAFETY: this program has one thread.
    let ForkResult::Parent { child } = unsafe { fork() }.unwrap() else {
        ptrace::traceme().expect("this system allows no ptrace");
        raise(Signal::SIGSTOP).unwrap();
        // The tracer has died.
        std::process::exit(1);
    };
    assert_eq!(waitpid(child, None), Ok(WaitStatus::Stopped(child, Signal::SIGSTOP)));
    ptrace::setoptions(child, ptrace::Options::PTRACE_O_EXITKILL).unwrap();
    child
}

pub struct Tracee {
    pid: Pid,
    memory: File,
    pub registers: user_regs_struct,
}

impl Tracee {
    pub fn new(pid: Pid) -> Self {
        let memory = File::options().read(true).write(true).open(format!("/proc/{pid}/mem"));
        Self { pid, memory: memory.unwrap(), registers: ptrace::getregs(pid).unwrap() }
    }

    pub fn read(&self, address: u64, bytes: &mut [u8]) {
        self.memory.read_exact_at(bytes, address).unwrap();
    }

    pub fn write(&self, address: u64, bytes: &[u8]) {
        self.memory.write_all_at(bytes, address).unwrap();
    }

    /// Stops at the first instruction of a call, with every other register zero.
    pub fn enter(&mut self, library: &Library, call: &Call) {
        let (buffer, options) = (library.buffer.as_ptr() as u64, library.options.as_ptr() as u64);
        let stack = (library.stack.as_ptr_range().end as u64 & !15) - 8;
        self.write(buffer, &call.input);
        self.write(options, &call.options.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>());
        self.write(stack, &RETURN_ADDRESS.to_le_bytes());
        let user_regs_struct { cs, ss, fs_base, .. } = self.registers;
        self.registers = user_regs_struct {
            rip: library.serve as usize as u64,
            rsp: stack,
            rdi: buffer,
            rsi: library.buffer.len() as u64,
            rdx: call.operation.into(),
            rcx: call.input.len() as u64,
            r8: options,
            // There is no system call to resume.
            orig_rax: u64::MAX,
            cs,
            ss,
            fs_base,
            // SAFETY: every field is an integer.
            ..unsafe { std::mem::zeroed() }
        };
        ptrace::setregs(self.pid, self.registers).unwrap();
    }

    pub fn step(&mut self) {
        ptrace::step(self.pid, None).unwrap();
        self.wait();
    }

    /// `byte` is the one that the code has at that address.
    pub fn run_to(&mut self, address: u64, byte: u8) {
        self.write(address, &[BREAKPOINT]);
        ptrace::cont(self.pid, None).unwrap();
        self.wait();
        self.write(address, &[byte]);
        self.registers.rip -= 1;
        assert_eq!(self.registers.rip, address);
        ptrace::setregs(self.pid, self.registers).unwrap();
    }

    fn wait(&mut self) {
        assert_eq!(waitpid(self.pid, None), Ok(WaitStatus::Stopped(self.pid, Signal::SIGTRAP)));
        self.registers = ptrace::getregs(self.pid).unwrap();
    }

    /// Of a general register or a segment's base. Of the others, a hash.
    pub fn value(&self, register: Register) -> u64 {
        let r = &self.registers;
        if register.is_k() || register.is_vector_register() {
            return self.extended(register);
        } else if register.is_segment_register() {
            return if register == Register::FS { r.fs_base } else { 0 };
        }
        #[rustfmt::skip]
        let general = [
            r.rax, r.rcx, r.rdx, r.rbx, r.rsp, r.rbp, r.rsi, r.rdi, r.r8, r.r9, r.r10, r.r11, r.r12, r.r13, r.r14, r.r15,
        ];
        let shift = if (Register::AH..=Register::BH).contains(&register) { 8 } else { 0 };
        general[register.full_register().number()] >> shift & u64::MAX >> (64 - 8 * register.size())
    }

    /// Mask and vector registers lie in XSAVE's area, a vector in up to three pieces.
    fn extended(&self, register: Register) -> u64 {
        let mut state = [0_u8; 4096];
        let mut area = libc::iovec { iov_base: state.as_mut_ptr().cast(), iov_len: state.len() };
        // SAFETY: the kernel writes no more than `iov_len` bytes.
        let status = unsafe {
            libc::ptrace(libc::PTRACE_GETREGSET, self.pid.as_raw(), NT_X86_XSTATE, &raw mut area)
        };
        assert_eq!(status, 0);
        let piece = |component: u32, width: usize| {
            // SAFETY: the leaf that lays out the area is there wherever these registers are.
            let start = unsafe { std::arch::x86_64::__cpuid_count(0xd, component) }.ebx as usize;
            let start = if component == SSE { SSE_OFFSET } else { start };
            &state[start + width * (register.number() % 16)..][..width]
        };
        let bytes = match register.number() {
            _ if register.is_k() => piece(MASKS, 8).to_vec(),
            0..16 => [piece(SSE, 16), piece(YMM_HIGH, 16), piece(ZMM_HIGH, 32)].concat(),
            _ => piece(ZMM_16_TO_31, 64).to_vec(),
        };
        BuildHasherDefault::<DefaultHasher>::new().hash_one(&bytes[..register.size()])
    }

    /// All the memory that it can write, as addresses and contents.
    pub fn snapshot(&self) -> Vec<(u64, Vec<u8>)> {
        let maps = fs::read_to_string(format!("/proc/{}/maps", self.pid)).unwrap();
        let read = |line: &str| {
            let (start, end) = line.split_once(" rw")?.0.split_once('-')?;
            let [start, end] = [start, end].map(|hex| u64::from_str_radix(hex, 16).unwrap());
            let mut bytes = vec![0; (end - start) as usize];
            self.read(start, &mut bytes);
            Some((start, bytes))
        };
        maps.lines().filter_map(read).collect()
    }
}

impl Drop for Tracee {
    fn drop(&mut self) {
        kill(self.pid, Signal::SIGKILL).unwrap();
        waitpid(self.pid, None).unwrap();
    }
}
