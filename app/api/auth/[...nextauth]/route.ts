import NextAuth from 'next-auth'
import type { NextRequest } from 'next/server'
import { portalBridge } from '@/lib/api/portal-bridge'

function handle(request: NextRequest, context: { params: Promise<{ nextauth: string[] }> }): Promise<Response> {
  return NextAuth(request, context, portalBridge().authOptions)
}

export { handle as GET, handle as POST }
